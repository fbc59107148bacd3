package dev.heddle.behaviour;

import static dev.heddle.hierarchy.Hierarchy.childrenOf;
import static dev.heddle.hierarchy.Hierarchy.setParent;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.ObserverFactory;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Children;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.hierarchy.Parent;
import dev.heddle.internal.world.WorldState;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    /** Checks that each link is known on both sides, and leads up to a root. */
    private static void assertWhole(World world) {
        Map<Entity, Set<Entity>> linked = entitiesWith(world, Parent.class).stream()
                .collect(Collectors.groupingBy(
                        child -> world.get(child, Parent.class).entity(), Collectors.toSet()));
        for (Entity entity : entitiesWith(world)) {
            assertThat(Set.copyOf(childrenOf(world, entity))).isEqualTo(linked.getOrDefault(entity, Set.of()));
            assertThat(world.has(entity, Children.class))
                    .isEqualTo(!childrenOf(world, entity).isEmpty());
            Entity ancestor = entity;
            for (int steps = 0; world.has(ancestor, Parent.class); steps++) {
                ancestor = world.get(ancestor, Parent.class).entity();
                assertThat(world.isAlive(ancestor)).as("the parent is alive").isTrue();
                assertThat(steps).as("the depth").isLessThan(world.entityCount());
            }
        }
    }

    @EachThreadCount
    void anEarlierChildrenValueLinksNothingAndUnlinksNothing(Apps apps) {
        World world = apps.build(Hierarchy.plugin()).world();
        Entity ship = world.spawn();
        world.spawn(new Parent(ship));
        Children earlier = world.get(ship, Children.class);
        world.remove(ship, Children.class);

        world.insert(ship, earlier);
        assertThat(world.has(ship, Children.class)).isFalse();

        Entity later = world.spawn(new Parent(ship));
        world.insert(ship, earlier);
        assertThat(childrenOf(world, ship)).containsExactly(later);
        assertWhole(world);
    }

    @EachThreadCount
    void aChildThatAnObserverUnlinksOutlivesItsParentWithItsOwnChildren(Apps apps) {
        List<Entity> boatAndOar = new ArrayList<>();
        World world = apps.build(b -> b.addPlugin(Hierarchy.plugin()).onRemoved(Name.class, "launch", system -> {
                    World direct = system.world();
                    return gone -> direct.remove(boatAndOar.get(0), Parent.class);
                }))
                .world();
        Entity ship = world.spawn();
        boatAndOar.add(world.spawn(new Parent(ship)));
        boatAndOar.add(world.spawn(new Parent(boatAndOar.get(0))));
        world.spawn(new Name("flag"), new Parent(world.spawn(new Parent(ship))));

        world.despawn(ship);

        assertThat(entitiesWith(world)).containsExactlyInAnyOrderElementsOf(boatAndOar);
        assertChain(world, boatAndOar);
    }

    @EachThreadCount
    void aRunawayCascadeLeavesItWhole(Apps apps) {
        for (boolean isDirect : List.of(false, true)) {
            List<SystemFailure> failures = new ArrayList<>();
            World world = apps.build(b -> b.cascadeLimit(120)
                            .onFailure(failures::add)
                            .onAdded(Name.class, "split", system -> {
                                World direct = system.world();
                                Commands commands = system.commands();
                                return added -> {
                                    Object[] child = {added.value(), new Parent(added.entity())};
                                    if (isDirect) {
                                        direct.spawn(child);
                                    } else {
                                        commands.spawn(child);
                                    }
                                };
                            })
                            .addPlugin(Hierarchy.plugin()))
                    .world();

            Entity root = world.spawn(new Name("cell"));

            assertThat(failures).map(SystemFailure::system).containsExactly("split");
            assertWhole(world);
            world.despawn(root);
            assertThat(world.entityCount()).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void itStaysWholeWhateverObserversDoToIt(int seed) {
        Random random = new Random(seed);
        List<Children> earlier = new ArrayList<>();
        Consumer<World> meddle = world -> {
            List<Entity> all = entitiesWith(world);
            Supplier<Entity> any = () -> all.get(random.nextInt(all.size()));
            switch (all.size() < 12 ? 0 : random.nextInt(8)) {
                case 0, 1 -> world.spawn(all.isEmpty() ? new Asleep() : new Parent(any.get()));
                case 2 -> world.insert(any.get(), new Parent(any.get()));
                case 3 -> world.remove(any.get(), Parent.class);
                case 4 -> world.remove(any.get(), Children.class);
                case 5 -> world.despawn(any.get());
                case 6 -> earlier.addAll(valuesOf(world, Children.class));
                default -> {
                    if (!earlier.isEmpty()) {
                        Children old = earlier.get(earlier.size() - 1 - random.nextInt(Math.min(8, earlier.size())));
                        all.forEach(entity -> {
                            if (world.isAlive(entity) && random.nextInt(4) == 0) {
                                world.insert(entity, old);
                            }
                        });
                    }
                }
            }
        };
        ObserverFactory<Object> sometimes = system -> {
            World world = system.world();
            return event -> {
                if (random.nextInt(12) == 0) {
                    meddle.accept(world);
                }
            };
        };
        App.Builder builder =
                App.builder().threads(1).cascadeLimit(2 + seed % 12).onFailure(failure -> {});
        for (String order : List.of("before", "after")) {
            for (Class<?> type : List.of(Parent.class, Children.class)) {
                builder.onAdded(type, order + " added " + type, sometimes::setUp)
                        .onReplaced(type, order + " replaced " + type, sometimes::setUp)
                        .onRemoved(type, order + " removed " + type, sometimes::setUp);
            }
            builder.addPlugin(Hierarchy.plugin());
        }
        try (App app = builder.build()) {
            for (int step = 0; step < 800; step++) {
                meddle.accept(app.world());
                assertWhole(app.world());
            }
        }
    }

    @EachThreadCount
    void aFileWhoseLinksDisagreeIsMendedWithAWarning(Apps apps) throws IOException {
        World honest = apps.build(Hierarchy.plugin()).world();
        Entity owner = honest.spawn();
        honest.spawn(new Parent(owner));
        Children list = honest.get(owner, Children.class);
        App edited = apps.build(Hierarchy.plugin());
        List<Entity> entities = spawnNumbered(edited.world(), 7);
        Entity dead = entities.get(6);
        edited.world().despawn(dead);
        // Straight into the storage, and with the notices dropped, so that no observer hears of it.
        WorldState.inspect(
                edited.world(),
                storage -> Map.of(
                                0,
                                list,
                                1,
                                list,
                                2,
                                new Parent(entities.get(3)),
                                3,
                                new Parent(entities.get(2)),
                                4,
                                new Parent(dead),
                                5,
                                new Parent(entities.get(0)))
                        .forEach((index, value) ->
                                storage.insert(entities.get(index).bits(), new Object[] {value}, 0, 1)));
        WorldState.of(edited.world()).applier.reset();
        App loaded =
                apps.build(b -> b.addPlugin(Hierarchy.plugin()).snapshotRules(rules -> rules.declare(Health.class)));

        SnapshotBytes.carry(edited, loaded);

        assertWhole(loaded.world());
        assertThat(loaded.world().entityCount()).isEqualTo(6);
        assertThat(entitiesWith(loaded.world(), Parent.class)).hasSize(2);
        assertThat(childrenOf(loaded.world(), entities.get(0))).containsExactly(entities.get(5));
        SnapshotBytes.carry(loaded, loaded);
        assertThat(apps.warnings())
                .filteredOn(warning -> warning.contains("disagree"))
                .hasSize(1);
    }

    @EachThreadCount
    void thePluginCanBeAddedUnderASaveAndRemovedAgainWithNothingToReport(Apps apps) throws IOException {
        App without = apps.build(b -> {});
        App with = apps.build(Hierarchy.plugin());

        assertThat(SnapshotBytes.carry(without, with)).isEmpty();
        assertThat(SnapshotBytes.carry(with, without)).isEmpty();
    }
}
