package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.host.NodeRef;
import dev.heddle.host.Nodes;
import dev.heddle.host.scene.NodeGroups;
import dev.heddle.host.scene.NodeName;
import dev.heddle.host.scene.RefreshGroups;
import dev.heddle.host.scene.SceneMirror;
import dev.heddle.host.testing.TestScene;
import dev.heddle.host.transform.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes that enter the tree, and move or change in it. */
public abstract class SceneContract<N> extends MirrorContract<N> {
    @Test
    void startupSeesTheWholeTree() {
        N level = add(root, "Level");
        N player = add(level, "Player", "Hero", "Actor");
        rig.addToGroup(player, "friends");
        List<Object> seen = new ArrayList<>();
        mirror(in(Stage.STARTUP, direct -> {
            Entity entity = Nodes.of(direct, rig.scene()).entityOf(player);
            Stream.of(NodeRef.class, NodeName.class, NodeGroups.class, Parent.class, Hero.class, Actor.class)
                    .forEach(type -> seen.add(direct.get(entity, type)));
        }));
        assertThat(seen)
                .containsExactly(
                        NodeRef.to(player),
                        new NodeName("Player"),
                        new NodeGroups(List.of("friends")),
                        new Parent(entityOf(level)),
                        new Hero(),
                        new Actor());
        assertThat(Hierarchy.childrenOf(world, entityOf(level))).containsExactly(entityOf(player));
        assertThat(get(level, Actor.class)).isNull();
        assertThat(world.entityCount()).isEqualTo(2);
    }

    @Test
    void aNewNodeHasOneEntityByPreUpdate() {
        List<Integer> counts = new ArrayList<>();
        mirror(in(Stage.PRE_UPDATE, direct -> counts.add(direct.entityCount())));
        frame(0);
        N node = add(root, "N");
        rig.attach(root, node);
        frame(0);
        rig.attach(root, node);
        frame(0);
        assertThat(counts).containsExactly(0, 1, 1);
        assertThat(nodeOf(entityOf(node))).isEqualTo(node);
    }

    @Test
    void theDrainComesAfterTheInbox() {
        mirror();
        N node = rig.newNode("N");
        app.app().inbox().submit(commands -> commands.run(direct -> rig.attach(root, node)));
        frame(0);
        assertThat(findEntity(node)).isNotNull();
    }

    @Test
    void aRenameChangesOnlyTheName() {
        N node = add(root, "Old", "Actor");
        mirror();
        Entity entity = entityOf(node);
        world.insert(entity, new Speed(90));
        rig.addToGroup(node, "late");
        rig.setExcluded(node, true);
        rig.rename(node, "New");
        frame(0);
        assertThat(entityOf(node)).isEqualTo(entity);
        assertThat(get(node, NodeName.class)).isEqualTo(new NodeName("New"));
        assertThat(get(node, Speed.class)).isEqualTo(new Speed(90));
        assertThat(get(node, NodeGroups.class).names()).isEmpty();
    }

    @Test
    void aMoveKeepsTheEntityAsItIs() {
        N from = add(root, "P");
        N to = add(root, "Q");
        N node = add(from, "N", "Actor");
        rig.setProperty(node, "speed", 250);
        mirror();
        Entity entity = entityOf(node);
        world.insert(entity, new Speed(90), new Buff(), at(7, 0));
        rig.attach(to, node);
        frame(0);
        assertThat(entityOf(node)).isEqualTo(entity);
        assertThat(List.of(
                        get(node, Speed.class),
                        get(node, Buff.class),
                        get(node, Transform.class),
                        get(node, Parent.class)))
                .containsExactly(new Speed(90), new Buff(), at(7, 0), new Parent(entityOf(to)));
        assertThat(Hierarchy.childrenOf(world, entityOf(from))).isEmpty();
    }

    @Test
    void aParentAndItsChildCanSwap() {
        N upper = add(root, "upper");
        N lower = add(upper, "lower");
        mirror();
        rig.attach(root, lower);
        rig.attach(lower, upper);
        frame(0);
        assertThat(get(upper, Parent.class)).isEqualTo(new Parent(entityOf(lower)));
        assertThat(get(lower, Parent.class)).isNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSystemsLinkGivesWayToAMoveThatWouldCloseACycle(boolean throughAPlainEntity) {
        N rider = add(root, "rider");
        N saddle = add(rider, "saddle");
        N horse = add(root, "horse");
        mirror();
        Entity above = throughAPlainEntity ? world.spawn(new Parent(entityOf(horse))) : entityOf(horse);
        world.insert(entityOf(rider), new Parent(above));

        rig.attach(saddle, horse);
        frame(0);

        assertThat(get(horse, Parent.class)).isEqualTo(new Parent(entityOf(saddle)));
        assertThat(get(saddle, Parent.class)).isEqualTo(new Parent(entityOf(rider)));
        assertThat(get(rider, Parent.class)).isNull();
    }

    @Test
    void aSystemsLinkToAnEntityThatWaitsForItsNodeGivesWayToo() {
        N parent = add(root, "P");
        mirror();
        N node = rig.newNode("N");
        Entity waiting = world.spawn(NodeRef.to(node));
        world.insert(entityOf(parent), new Parent(waiting));

        rig.attach(parent, node);
        frame(0);

        assertThat(world.get(waiting, Parent.class)).isEqualTo(new Parent(entityOf(parent)));
        assertThat(get(parent, Parent.class)).isNull();
    }

    @Test
    void aTestSceneDestroysTheNodesThatTheTestDetached() {
        mirror();
        N node = rig.newNode("N");

        try (TestScene<N> scene = TestScene.of(app.app(), rig.scene())) {
            scene.add(node, added -> rig.attach(root, added));
            rig.detach(node);
        }

        assertThat(isAlive(node)).isFalse();
    }

    @Test
    void theMirrorWorksAlone() {
        N parent = add(root, "P");
        start(SceneMirror.of(rig.scene()));
        N child = add(parent, "C");
        frame(1);
        assertThat(get(child, Parent.class)).isEqualTo(new Parent(entityOf(parent)));

        world.despawn(entityOf(parent));

        assertThat(isAlive(child)).isFalse();
    }

    @Test
    void onlyANodesPlaceAtTheDrainCounts() {
        N returning = add(root, "returning");
        mirror();
        Entity entity = entityOf(returning);
        rig.detach(returning);
        rig.attach(root, returning);
        N fleeting = add(root, "fleeting");
        rig.detach(fleeting);
        frame(0);
        assertThat(entityOf(returning)).isEqualTo(entity);
        assertThat(findEntity(fleeting)).isNull();
        assertThat(world.entityCount()).isEqualTo(1);
    }

    @Test
    void aNodeThatMovesOutOfADetachedOneKeepsItsEntity() {
        N parent = add(root, "P");
        N child = add(parent, "C");
        mirror();
        Entity entity = entityOf(child);
        rig.detach(parent);
        rig.attach(root, child);
        frame(0);
        assertThat(entityOf(child)).isEqualTo(entity);
        assertThat(world.entityCount()).isEqualTo(1);
    }

    @Test
    void groupsChangeOnlyWhenASystemRefreshesThem() {
        N other = add(root, "Q");
        N node = add(root, "N");
        rig.addToGroup(node, "a");
        mirror();
        rig.addToGroup(node, "b");
        rig.attach(other, node);
        frame(0);
        assertThat(get(node, NodeGroups.class).names()).containsExactly("a");
        Entity entity = entityOf(node);
        command(commands -> commands.trigger(new RefreshGroups(entity)));
        assertThat(get(node, NodeGroups.class).names()).containsExactly("a", "b");
    }

    @Test
    void anExcludedNodeHidesItsDescendantsAndALaterMarkDoesNothing() {
        N shown = add(root, "shown");
        mirror();
        N hidden = rig.newNode("hidden");
        rig.setExcluded(hidden, true);
        rig.attach(root, hidden);
        add(hidden, "child");
        frame(0);
        rig.setExcluded(hidden, false);
        rig.setExcluded(shown, true);
        add(hidden, "late child");
        frame(0);
        assertThat(findEntity(shown)).isNotNull();
        assertThat(world.entityCount()).isEqualTo(1);
    }

    @Test
    void aMoveUnderAnExcludedNodeIsADetach() {
        N hidden = add(root, "hidden");
        rig.setExcluded(hidden, true);
        N node = add(root, "N");
        N child = add(node, "C");
        mirror();
        Entity first = entityOf(node);
        rig.attach(hidden, node);
        frame(0);
        assertThat(world.entityCount()).isZero();
        assertThat(spy.subjectsOf("destroy")).isEmpty();
        rig.attach(root, node);
        frame(0);
        assertThat(get(child, Parent.class).entity()).isEqualTo(entityOf(node)).isNotEqualTo(first);
    }

    @Test
    void aTestSceneFindsEntitiesOrNamesTheNode() {
        mirror();
        TestScene<N> scene = TestScene.of(app.app(), rig.scene());
        N node = rig.newNode("N");
        assertThat(scene.add(node, added -> rig.attach(root, added)))
                .isEqualTo(scene.entityOf(node))
                .isEqualTo(entityOf(node));
        assertThatThrownBy(() -> scene.add(rig.newNode("Stray"), added -> {}))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Stray");
    }

    @Test
    void aTestSceneClosesTheAppBeforeItsNodesEvenAfterAFailure() {
        N node = add(root, "N");
        List<Boolean> aliveInLast = new ArrayList<>();
        mirror(in(Stage.LAST, direct -> aliveInLast.add(isAlive(node))));
        assertThatThrownBy(() -> {
                    try (TestScene<N> scene = TestScene.of(app.app(), rig.scene())) {
                        scene.entityOf(rig.newNode("Stray"));
                    }
                })
                .isInstanceOf(AssertionError.class);
        assertThat(aliveInLast).containsExactly(true);
        assertThat(app.app().isClosed()).isTrue();
        assertThat(isAlive(node)).isFalse();
        assertThat(rig.scene().childrenOf(root)).isEmpty();
    }
}
