package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.hierarchy.Children;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import dev.heddle.host.Nodes;
import dev.heddle.host.scene.NodeGroups;
import dev.heddle.host.scene.NodeName;
import dev.heddle.host.scene.Protected;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nodes that leave the tree, and entities that leave their nodes. */
public abstract class RemovalContract<N> extends MirrorContract<N> {
    @Test
    void aDetachDespawnsTheSubtreesEntitiesAndLeavesItsNodes() {
        N top = add(root, "P");
        N middle = add(top, "C");
        N bottom = add(middle, "D");
        mirror();
        rig.detach(top);
        frame(0);
        assertThat(world.entityCount()).isZero();
        assertThat(List.of(top, middle, bottom)).allMatch(node -> isAlive(node) && findEntity(node) == null);
        assertThat(rig.scene().parentOf(bottom)).isEqualTo(middle);
        assertThat(rig.scene().parentOf(middle)).isEqualTo(top);
        assertThat(spy.subjectsOf("destroy")).isEmpty();
    }

    @Test
    void aNodeThatComesBackStartsAgain() {
        N node = add(root, "N", "Actor");
        rig.setProperty(node, "speed", 250);
        mirror();
        Entity first = entityOf(node);
        world.insert(first, new Speed(90), new Buff());
        rig.detach(node);
        frame(0);
        rig.attach(root, node);
        frame(0);
        assertThat(entityOf(node)).isNotEqualTo(first);
        assertThat(get(node, Speed.class)).isEqualTo(new Speed(250));
        assertThat(get(node, Buff.class)).isNull();
    }

    @Test
    void aDestroyedNodeIsAbsentUntilTheDrainDespawnsItsEntity() {
        N node = add(root, "N");
        mirror();
        Entity entity = entityOf(node);
        app.app().beginFrame(STEP);
        rig.destroy(node);
        world.insert(entity, at(1, 0));
        app.app().runFixedStep(STEP);
        app.app().endFrame();
        assertThat(nodeOf(entity)).isNull();
        frame(0);
        assertThat(world.isAlive(entity)).isFalse();
        assertThat(spy.subjectsOf("destroy")).isEmpty();
    }

    @Test
    void aDespawnDestroysTheNodeOnce() {
        N node = add(root, "N");
        mirror();
        Entity entity = entityOf(node);
        command(commands -> {
            commands.despawn(entity);
            commands.despawn(entity);
        });
        frame(0);
        assertThat(spy.subjectsOf("destroy")).containsExactly(node);
        assertThat(isAlive(node)).isFalse();
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void removingTheReferenceDestroysTheNodeOnceAndKeepsTheEntity() {
        N node = add(root, "N", "Actor");
        mirror();
        Entity entity = entityOf(node);
        command(commands -> commands.remove(entity, NodeRef.class));
        frame(0);
        assertThat(world.has(entity, Speed.class)).isTrue();
        assertThat(findEntity(node)).isNull();
        command(commands -> commands.despawn(entity));
        assertThat(spy.subjectsOf("destroy")).containsExactly(node);
    }

    @Test
    void aDespawnTakesProtectedDescendantsToo() {
        N parent = add(root, "P");
        N child = add(parent, "C");
        mirror();
        Entity entity = entityOf(parent);
        world.insert(entityOf(child), new Protected());
        command(commands -> commands.despawn(entity));
        assertThat(world.entityCount()).isZero();
        assertThat(isAlive(child)).isFalse();
        assertThat(spy.subjectsOf("destroy")).doesNotHaveDuplicates().contains(parent);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aProtectedEntityLosesOnlyWhatTheMirrorGaveIt(boolean destroys, boolean viaAncestor) {
        N parent = add(root, "P");
        N node = add(parent, "N", "Actor");
        add(node, "C");
        mirror();
        Entity entity = protect(node);
        Consumer<N> remove = destroys ? rig::destroy : rig::detach;
        remove.accept(viaAncestor ? parent : node);
        frame(0);
        assertThat(world.get(entity, Stock.class)).isEqualTo(new Stock(12));
        assertThat(List.of(NodeRef.class, NodeName.class, NodeGroups.class, Actor.class, Parent.class, Children.class))
                .noneMatch(type -> world.has(entity, type));
        assertThat(findEntity(node)).isNull();
        assertThat(isAlive(node)).isEqualTo(!destroys);
        assertThat(world.entityCount()).isEqualTo(viaAncestor ? 1 : 2);
    }

    @Test
    void theNodeOfAProtectedEntityComesBackWithANewOne() {
        N node = add(root, "N");
        mirror();
        Entity entity = protect(node);
        rig.detach(node);
        frame(0);
        rig.attach(root, node);
        frame(0);
        assertThat(entityOf(node)).isNotEqualTo(entity);
        assertThat(world.isAlive(entity)).isTrue();
        assertThat(world.has(entity, NodeRef.class)).isFalse();
    }

    @Test
    void anEntityThatIsGivenTheReferenceIsReusedAndOnlyFilledIn() {
        N parent = add(root, "P");
        N node = add(parent, "N", "Shop", "Actor");
        rig.setProperty(node, "stock", 5);
        mirror();
        Entity entity = protect(node);
        rig.detach(node);
        frame(0);
        world.insert(entity, NodeRef.to(node));
        frame(0);
        rig.attach(parent, node);
        frame(0);
        assertThat(entityOf(node)).isEqualTo(entity);
        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(List.of(
                        get(node, Stock.class),
                        get(node, NodeName.class),
                        get(node, Actor.class),
                        get(node, Parent.class)))
                .containsExactly(new Stock(12), new NodeName("N"), new Actor(), new Parent(entityOf(parent)));
    }

    @Test
    void anEntityThatWaitsForItsNodeLetsGoWhenADetachedAncestorIsDestroyed() {
        N parent = add(root, "P");
        N node = add(parent, "N");
        mirror();
        Entity entity = protect(node);
        rig.detach(parent);
        frame(0);
        world.insert(entity, NodeRef.to(node));

        rig.destroy(parent);
        frame(0);

        assertThat(world.has(entity, NodeRef.class)).isFalse();
        assertThat(findEntity(node)).isNull();
        assertThat(world.get(entity, Stock.class)).isEqualTo(new Stock(12));
    }

    @Test
    void theFinalLastFindsDestroyedNodesAbsent() {
        N node = add(root, "N");
        List<Boolean> absent = new ArrayList<>();
        mirror(probe(Stage.LAST, absent, system -> {
            Nodes<N> nodes = Nodes.of(system, rig.scene());
            Query all = system.query();
            Read<NodeRef> reference = all.read(NodeRef.class);
            return () -> nodes.nodeOf(reference.get(all.single())) == null;
        }));
        frame(0);
        rig.destroy(node);
        app.close();
        assertThat(absent).containsExactly(false, true);
    }

    private Entity protect(N node) {
        world.insert(entityOf(node), new Protected(), new Stock(12));
        return entityOf(node);
    }
}
