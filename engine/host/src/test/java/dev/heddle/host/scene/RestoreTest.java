package dev.heddle.host.scene;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import dev.heddle.host.Nodes;
import dev.heddle.host.memory.MemoryCases;
import dev.heddle.host.memory.MemoryHost;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.host.transform.Transform;
import dev.heddle.host.transform.TransformSync;
import dev.heddle.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest extends MemoryCases {
    private void rollBack() {
        Snapshot.take(app.app()).restoreInto(app.app());
    }

    @Test
    void whatSystemsRemovedStaysRemoved() {
        MemoryNode node = add(root, "N", "Actor");
        mirror();
        Entity entity = entityOf(node);
        world.remove(entity, Actor.class, Speed.class, Transform.class);
        long checksum = Snapshot.checksum(app.world());
        rollBack();
        frame(0);
        assertThat(entityOf(node)).isEqualTo(entity);
        assertThat(Snapshot.checksum(app.world())).isEqualTo(checksum);
    }

    @Test
    void whatSystemsRelinkedOrRenamedFindsItsNode() {
        MemoryNode other = add(root, "Q");
        MemoryNode node = add(root, "N");
        MemoryNode child = add(node, "C");
        mirror();
        world.insert(entityOf(node), new Parent(entityOf(other)), new NodeName("nickname"));
        world.insert(entityOf(child), new Buff());
        rollBack();
        frame(0);
        assertThat(List.of(get(node, Parent.class), get(node, NodeName.class), get(child, Buff.class)))
                .containsExactly(new Parent(entityOf(other)), new NodeName("nickname"), new Buff());
    }

    @Test
    void aDespawnBeforeTheFirstDrainStillDestroysTheNode() {
        MemoryNode twin = add(root, "N");
        MemoryNode node = add(root, "N");
        add(node, "C");
        mirror();
        Entity kept = entityOf(twin);
        Entity entity = entityOf(node);
        rollBack();
        app.app().inbox().submit(commands -> commands.despawn(entity));
        frame(0);
        frame(0);
        assertThat(isAlive(node)).isFalse();
        assertThat(entityOf(twin)).isEqualTo(kept);
        assertThat(world.entityCount()).isEqualTo(1);
    }

    @Test
    void aDespawnByAListenerThatPrecedesThePluginsStillDestroysTheNode() {
        MemoryHost host = new MemoryHost();
        MemoryNode node = host.newNode("N", "Node");
        host.attach(host.root(), node);
        List<Entity> doomed = new ArrayList<>();
        try (App hosted = App.builder()
                .afterRestore(restored -> doomed.forEach(restored::despawn))
                .addPlugin(SceneMirror.of(host))
                .build()) {
            hosted.update();
            doomed.add(requireNonNull(Nodes.of(hosted.world(), host).entityOf(node)));
            Snapshot.take(hosted).restoreInto(hosted);
            hosted.update();
            assertThat(host.isAlive(node)).isFalse();
        }
    }

    @Test
    void aDespawnThatASecondRestoreUndoesDestroysNothing() {
        MemoryNode node = add(root, "N");
        mirror();
        Entity entity = entityOf(node);
        Snapshot saved = Snapshot.take(app.app());
        saved.restoreInto(app.app());
        world.despawn(entity);
        saved.restoreInto(app.app());
        frame(0);
        assertThat(entityOf(node)).isEqualTo(entity);
    }

    @Test
    void theTreeAsItIsNowDecides() {
        MemoryNode gone = add(root, "gone");
        MemoryNode moved = add(root, "moved");
        mirror();
        world.insert(entityOf(moved), at(1, 0));
        Snapshot saved = Snapshot.take(app.app());
        world.insert(entityOf(moved), at(2, 0));
        host.destroy(gone);
        MemoryNode late = add(root, "late");
        frame(1);
        saved.restoreInto(app.app());
        frame(1);
        assertThat(host.transformOf(moved)).isEqualTo(at(1, 0));
        assertThat(findEntity(late)).isNotNull();
        assertThat(world.entityCount()).isEqualTo(2);
    }

    @Test
    void aLevelThatIsLoadedAgainGetsTheRestoredEntities() {
        MemoryNode level = add(root, "level");
        MemoryNode node = add(level, "N");
        mirror();
        Entity entity = entityOf(node);
        world.insert(entity, at(1, 0));
        frame(1);
        rollBack();
        host.destroy(level);
        MemoryNode again = add(add(root, "level"), "N");
        frame(1);
        assertThat(entityOf(again)).isEqualTo(entity);
        assertThat(host.transformOf(again)).isEqualTo(at(1, 0));
    }

    @Test
    void aMoveThatWasStillToBeReadIsReadAfterARollbackThatPutsTheNodeBack() {
        MemoryNode node = add(root, "N");
        mirror();
        host.move(node, at(0, 1));
        Snapshot saved = Snapshot.take(app.app());
        host.move(node, at(0, 2));
        frame(1);
        saved.restoreInto(app.app());
        host.move(node, at(0, 1));
        frame(1);
        assertThat(get(node, Transform.class)).isEqualTo(at(0, 1));
    }

    @Test
    void aSnapshotOnAnotherThreadLeavesTheHostAlone() {
        MemoryNode node = add(root, "N");
        mirror();
        Entity entity = entityOf(node);
        CompletableFuture.runAsync(this::rollBack).join();
        frame(1);
        assertThat(entityOf(node)).isEqualTo(entity);
    }

    @Test
    void aReferenceThatWasPutOnByHandIsBackIfItsNodeLivesAndIsOtherwiseGoneBeforeAnySystemRuns() {
        MemoryNode kept = host.newNode("kept");
        MemoryNode dead = host.newNode("dead");
        List<Integer> counts = new ArrayList<>();
        start(
                in(
                        Stage.FIRST,
                        direct -> counts.add(direct.query().with(NodeRef.class).count())),
                TransformSync.of(host));
        Entity first = world.spawn(NodeRef.to(kept));
        Entity second = world.spawn(NodeRef.to(dead));
        rollBack();
        host.destroy(dead);
        frame(1);
        assertThat(counts).containsExactly(1);
        assertThat(entityOf(kept)).isEqualTo(first);
        assertThat(world.isAlive(second)).isTrue();
    }

    @Test
    void aReferenceThatIsPutOnAgainAfterARestoreDestroysNothing() {
        MemoryNode node = add(root, "N");
        mirror();
        Entity entity = entityOf(node);
        rollBack();
        world.insert(entity, NodeRef.to(node));
        frame(1);
        assertThat(entityOf(node)).isEqualTo(entity);
        assertThat(world.entityCount()).isEqualTo(1);
    }

    @Test
    void aDirectDespawnBeforeTheNextFrameStillDestroysTheNode() {
        MemoryNode node = add(root, "N");
        add(node, "C");
        mirror();
        Entity entity = entityOf(node);
        rollBack();
        world.despawn(entity);
        frame(0);
        assertThat(isAlive(node)).isFalse();
        assertThat(world.entityCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void aHostThatThrowsOnceAfterARestoreLosesNoEntity(int afterCalls) {
        MemoryNode parent = add(root, "P");
        MemoryNode child = add(parent, "C");
        mirror(goingOn);
        List<Entity> before = List.of(entityOf(parent), entityOf(child));
        rollBack();
        host.failOnce(parent, afterCalls);
        frame(0);
        frame(0);
        assertThat(failures).hasSize(1);
        assertThat(List.of(entityOf(parent), entityOf(child))).isEqualTo(before);
        assertThat(world.entityCount()).isEqualTo(2);
    }
}
