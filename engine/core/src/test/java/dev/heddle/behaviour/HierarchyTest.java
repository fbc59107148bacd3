package dev.heddle.behaviour;

import static dev.heddle.hierarchy.Hierarchy.childrenOf;
import static dev.heddle.hierarchy.Hierarchy.setParent;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.entitiesWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Children;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.support.Apps;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;

class HierarchyTest {
    /** Each entity is the parent of the next. */
    private static List<Entity> chain(World world, int length) {
        List<Entity> chain = new ArrayList<>(List.of(world.spawn()));
        while (chain.size() < length) {
            chain.add(world.spawn(new Parent(chain.get(chain.size() - 1))));
        }
        return chain;
    }

    private static void assertChain(World world, List<Entity> chain) {
        assertThat(world.has(chain.get(0), Parent.class)).isFalse();
        for (int index = 1; index < chain.size(); index++) {
            assertThat(world.get(chain.get(index), Parent.class)).isEqualTo(new Parent(chain.get(index - 1)));
            assertThat(childrenOf(world, chain.get(index - 1))).containsExactly(chain.get(index));
        }
        assertThat(world.has(chain.get(chain.size() - 1), Children.class)).isFalse();
    }

    @EachThreadCount
    void linksAgreeBothWaysAsAChildMovesAndLeaves(Apps apps) {
        World world = apps.build(Hierarchy.plugin()).world();
        Entity first = world.spawn();
        Entity second = world.spawn();
        Entity child = world.spawn();
        setParent(world, child, first);
        assertChain(world, List.of(first, child));
        setParent(world, child, second);
        setParent(world, child, second);
        assertChain(world, List.of(second, child));
        world.remove(child, Parent.class);
        assertThat(entitiesWith(world, Children.class)).isEmpty();
        setParent(world, child, first);
        world.despawn(child);
        assertThat(entitiesWith(world, Children.class)).isEmpty();
    }

    @EachThreadCount
    void despawningTakesTheDescendantsAndLeavesTheAncestors(Apps apps) {
        App app = apps.build(Hierarchy.plugin());
        List<Entity> chain = chain(app.world(), 4);
        app.inbox().submit(commands -> commands.despawn(chain.get(1)));
        app.update();
        assertThat(entitiesWith(app.world())).containsExactly(chain.get(0));
        assertThat(childrenOf(app.world(), chain.get(0))).isEmpty();
    }

    @EachThreadCount
    void aLoopIsRefusedByNameAndChangesNoLink(Apps apps) {
        World world = apps.build(Hierarchy.plugin()).world();
        List<Entity> chain = chain(world, 3);
        Entity root = chain.get(0);
        for (Entity parent : chain) {
            assertIllegalArgument(() -> setParent(world, root, parent), root.toString(), parent.toString());
        }
        assertChain(world, chain);
    }

    @EachThreadCount
    void anInsertedLoopIsUndoneAndReported(Apps apps) {
        List<SystemFailure> failures = new ArrayList<>();
        World world = apps.build(b -> b.addPlugin(Hierarchy.plugin()).onFailure(failures::add))
                .world();
        List<Entity> chain = chain(world, 3);
        for (int index = 0; index < 3; index++) {
            world.insert(chain.get(index), new Parent(chain.get(2)));
            assertThat(failures).hasSize(index + 1);
            assertThat(failures.get(index))
                    .hasMessageContainingAll(
                            chain.get(index).toString(), chain.get(2).toString());
            assertChain(world, chain);
        }
    }

    @EachThreadCount
    void aVeryDeepChainIsDespawnedWhole(Apps apps) {
        World world = apps.build(Hierarchy.plugin()).world();
        world.despawn(chain(world, 100_000).get(0));
        assertThat(world.entityCount()).isZero();
    }

    @EachThreadCount
    void childrenKeepTheirOrderAndRemovingTheListUnlinksThem(Apps apps) {
        World world = apps.build(Hierarchy.plugin()).world();
        Entity parent = world.spawn();
        List<Entity> children = world.spawnBatch(5, index -> new Parent(parent));
        assertThat(childrenOf(world, parent)).isEqualTo(children);
        world.remove(parent, Children.class);
        assertThat(entitiesWith(world, Parent.class)).isEmpty();
        assertThat(world.entityCount()).isEqualTo(6);
    }

    @EachThreadCount
    void aDeadParentIsRefusedOrUndone(Apps apps) {
        World world = apps.build(Hierarchy.plugin()).world();
        Entity dead = world.spawn();
        world.despawn(dead);
        Entity child = world.spawn(new Parent(dead));
        assertThat(world.has(child, Parent.class)).isFalse();
        assertIllegalArgument(() -> setParent(world, child, dead), dead.toString(), "not alive");
        assertIllegalArgument(() -> setParent(world, dead, child), dead.toString(), "not alive");
    }

    @EachThreadCount
    void linksNeedThePluginAndCannotBeWritten(Apps apps) {
        World bare = apps.emptyWorld();
        assertIllegalState(() -> setParent(bare, bare.spawn(), bare.spawn()), "Hierarchy.plugin()");
        World world = apps.build(Hierarchy.plugin()).world();
        assertThatThrownBy(() -> world.query().write(Parent.class)).hasMessageContaining("Parent");
        assertThatThrownBy(() -> world.query().write(Children.class)).hasMessageContaining("Children");
    }
}
