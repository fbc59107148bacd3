package dev.heddle.behaviour;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.Index;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.profile.Plan;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class IndexTest {
    enum Team {
        RED,
        BLUE {}
    }

    sealed interface Address {}

    record Local(int port) implements Address {}

    record Relayed(UUID relay, Address next) implements Address {}

    record Route(Address address, Team team, Entity owner) {}

    record Bag(List<String> items) {}

    record Carrier(int id, Bag bag) {}

    static final class Counter {
        int count;
    }

    record Login(String name) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Login login && folded().equals(login.folded());
        }

        @Override
        public int hashCode() {
            return folded().hashCode();
        }

        private String folded() {
            return name.toLowerCase(Locale.ROOT);
        }
    }

    @SuppressWarnings("EqualsHashCode")
    record Asserting(int id) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Asserting asserting && id == asserting.id;
        }

        @Override
        public int hashCode() {
            assertThat(id).isNotNegative();
            return id;
        }
    }

    record Lopsided(int id, int extra) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Lopsided lopsided && id == lopsided.id;
        }
    }

    record Compared(int id) {
        static final AtomicLong CALLS = new AtomicLong();

        @Override
        public boolean equals(Object other) {
            CALLS.incrementAndGet();
            return other instanceof Compared compared && id == compared.id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    private static App indexingHealth(Apps apps, Plugin more) {
        return apps.build(b -> b.addIndex(Health.class).addPlugin(more));
    }

    @EachThreadCount
    void ofSeveralHoldersTheLowestIsFoundWhateverTheirHistory(Apps apps) {
        World world = indexingHealth(apps, b -> b.addIndex(Health.class)).world();
        List<Entity> entities = world.spawnBatch(3, Health::new);
        for (int position : List.of(2, 0, 1)) {
            world.insert(entities.get(position), new Health(9));
        }
        assertThat(world.find(new Health(0))).isEmpty();
        for (Entity lowest : entities.stream().sorted().toList()) {
            assertThat(world.find(new Health(9))).hasValue(lowest);
            world.despawn(lowest);
        }
        assertThat(world.find(new Health(9))).isEmpty();
    }

    @EachThreadCount
    void enumsSealedTypesAndOwnEqualsAreKeys(Apps apps) {
        World world = apps.build(
                        b -> b.addIndex(Team.class).addIndex(Route.class).addIndex(Login.class))
                .world();
        Entity owner = world.spawn(Team.BLUE, new Login("Ada"));
        Entity routed = world.spawn(new Route(new Relayed(new UUID(1, 2), new Local(3)), Team.RED, owner));
        assertThat(world.find(Team.BLUE)).hasValue(owner);
        assertThat(world.find(Team.RED)).isEmpty();
        assertThat(world.find(new Login("ADA"))).hasValue(owner);
        assertThat(world.find(new Route(new Relayed(new UUID(1, 2), new Local(3)), Team.RED, owner)))
                .hasValue(routed);
    }

    @EachThreadCount
    void neitherManyKeysNorManyEqualOnesAreSearched(Apps apps) {
        World world = apps.build(b -> b.addIndex(Compared.class)).world();
        List<Entity> distinct = world.spawnBatch(10_000, Compared::new);
        List<Entity> equal = world.spawnBatch(10_000, number -> new Compared(-1));
        Compared.CALLS.set(0);
        assertThat(world.find(new Compared(7_000))).hasValue(distinct.get(7_000));
        assertThat(Compared.CALLS.get()).isEqualTo(1);
        equal.forEach(world::despawn);
        assertThat(Compared.CALLS.get()).isLessThanOrEqualTo(2L * equal.size());
    }

    @EachThreadCount
    void lifecycleObserversSeeTheNewState(Apps apps) {
        List<List<Entity>> seen = new ArrayList<>();
        World world = indexingHealth(
                        apps,
                        b -> b.onAdded(Health.class, "added", system -> {
                                    Index<Health> index = system.index(Health.class);
                                    return added -> seen.add(holdersOfOneAndTwo(index));
                                })
                                .onReplaced(Health.class, "replaced", system -> {
                                    Index<Health> index = system.index(Health.class);
                                    return replaced -> seen.add(holdersOfOneAndTwo(index));
                                })
                                .onRemoved(Health.class, "removed", system -> {
                                    Index<Health> index = system.index(Health.class);
                                    return removed -> seen.add(holdersOfOneAndTwo(index));
                                }))
                .world();
        Entity entity = world.spawn(new Health(1));
        world.insert(entity, new Health(2));
        world.despawn(entity);
        assertThat(seen)
                .containsExactly(Arrays.asList(entity, null), Arrays.asList(null, entity), Arrays.asList(null, null));
    }

    private static List<Entity> holdersOfOneAndTwo(Index<Health> index) {
        return Arrays.asList(
                index.find(new Health(1)).orElse(null),
                index.find(new Health(2)).orElse(null));
    }

    @EachThreadCount
    void anIndexConflictsWithEveryWriterOfItsTypeAndNothingElse(Apps apps) {
        App app = indexingHealth(
                apps,
                b -> b.addSystem(UPDATE, "find", system -> {
                            system.query().without(Enemy.class).read(Health.class);
                            system.index(Health.class);
                            return () -> {};
                        })
                        .addSystem(UPDATE, "findToo", system -> {
                            system.index(Health.class);
                            system.query().write(Armour.class);
                            return () -> {};
                        })
                        .addSystem(UPDATE, "hurt", system -> {
                            system.query().with(Enemy.class).write(Health.class);
                            return () -> {};
                        }));
        assertThat(app.plan().edges(UPDATE))
                .extracting(Plan.Edge::reason)
                .containsExactlyInAnyOrder(
                        "'find' reads Health, which 'hurt' writes", "'findToo' reads Health, which 'hurt' writes");
    }

    @EachThreadCount
    void writesToAnIndexedTypeCountAsChangesAsAnyOthersDo(Apps apps) {
        List<Integer> changed = new ArrayList<>();
        App app = indexingHealth(
                apps,
                b -> b.addSystem(UPDATE, "cap", system -> {
                            Query query = system.query();
                            Write<Health> health = query.write(Health.class);
                            return () -> query.parallelForEach(row -> health.setIfDifferent(
                                    row, new Health(Math.min(5, health.get(row).value() + 1))));
                        })
                        .addSystem(UPDATE, "watch", system -> {
                            Query query = system.query().changed(Health.class);
                            return () -> changed.add(query.count());
                        }));
        app.world().spawnBatch(6, Health::new);
        for (int frame = 0; frame < 3; frame++) {
            app.update();
        }
        assertThat(changed).containsExactly(6, 4, 3);
    }

    @EachThreadCount
    void aRefusedWriteLeavesTheIndexAsItWas(Apps apps) {
        World world = indexingHealth(apps, b -> {}).world();
        Entity with = world.spawn(new Health(1));
        Entity without = world.spawn(new Enemy());
        Query query = world.query();
        Write<Health> health = query.writeOptional(Health.class);
        assertThatNullPointerException().isThrownBy(() -> health.set(query.get(with), null));
        assertThatThrownBy(() -> health.set(query.get(without), new Health(2)))
                .isInstanceOf(NoSuchElementException.class);
        assertThat(world.find(new Health(1))).hasValue(with);
        assertThat(world.find(new Health(2))).isEmpty();
    }

    @Test
    void aTypeThatCouldChangeInPlaceOrHasNoValueIsRefused() {
        App.Builder builder = App.builder();
        assertIllegalArgument(() -> builder.addIndex(Counter.class), "Counter cannot be indexed", "immutable");
        assertIllegalArgument(() -> builder.addIndex(Carrier.class), "Carrier.bag.items", "List");
        assertIllegalArgument(() -> builder.addIndex(Lopsided.class), "Lopsided", "hashCode");
        assertIllegalArgument(() -> builder.addIndex(Asleep.class), "Asleep", "tag");
        assertIllegalArgument(() -> builder.addIndex(Address.class), "Address cannot be a component");
    }

    @EachThreadCount
    void anIndexThatWasNotAddedIsRefused(Apps apps) {
        assertIllegalArgument(() -> apps.emptyWorld().find(new Name("Ada")), "addIndex(Name.class)");
        assertIllegalArgument(
                () -> indexingHealth(
                        apps,
                        b -> b.addSystem(UPDATE, "find", system -> {
                            system.query().read(Name.class);
                            system.index(Name.class);
                            return () -> {};
                        })),
                "addIndex(Name.class)");
    }

    @EachThreadCount
    void anIndexedTypeHasColumnsOnlyToRead(Apps apps) {
        World world = indexingHealth(apps, b -> {}).world();
        world.spawn(new Health(4));
        Query query = world.query();
        Write<Health> health = query.write(Health.class);
        assertIllegalArgument(() -> health.writableColumn("value", int[].class), "Health is indexed", "set(row");
        var values = health.column("value", int[].class);
        List<Integer> read = new ArrayList<>();
        query.forEachBatch(batch -> read.add(values.array(batch)[batch.start()]));
        assertThat(read).containsExactly(4);
    }

    @EachThreadCount
    void aParallelLoopThatWritesTheTypeCannotFindByIt(Apps apps) {
        App app = indexingHealth(
                apps,
                b -> b.addSystem(UPDATE, "racy", system -> {
                    Query query = system.query();
                    query.write(Health.class);
                    Index<Health> index = system.index(Health.class);
                    return () -> query.parallelForEach(row -> index.find(new Health(1)));
                }));
        World world = app.world();
        world.spawnBatch(100, Health::new);
        Query direct = world.query();
        direct.write(Health.class);
        assertIllegalState(() -> direct.parallelForEach(row -> world.find(new Health(1))), "Health", "parallel loop");
        assertThat(failureOf(app::update).getCause()).hasMessageContainingAll("'racy'", "Health", "parallel loop");
    }

    @EachThreadCount
    void aParallelLoopThatOnlyReadsTheTypeFindsByItUntilTheSystemEnds(Apps apps) {
        List<Index<Health>> kept = new ArrayList<>();
        AtomicLong found = new AtomicLong();
        App app = indexingHealth(
                apps,
                b -> b.addSystem(UPDATE, "find", system -> {
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    Index<Health> index = system.index(Health.class);
                    kept.add(index);
                    return () -> query.parallelForEach(row -> found.addAndGet(
                            row.entity().equals(index.find(health.get(row)).orElseThrow()) ? 1 : 0));
                }));
        app.world().spawnBatch(500, Health::new);
        app.update();
        assertThat(found).hasValue(500);
        assertIllegalState(() -> kept.get(0).find(new Health(1)), "'find'", "index of Health");
    }

    @EachThreadCount
    void aKeyWhoseHashCodeThrowsIsStoredAndReportedByLookups(Apps apps) {
        App app = apps.build(b -> b.addIndex(Login.class));
        World world = app.world();
        Entity ada = world.spawn(new Login("Ada"));
        Snapshot sound = Snapshot.take(app);
        Entity nameless = world.spawn(new Login(null), new Health(3));
        assertThat(world.get(nameless, Health.class)).isEqualTo(new Health(3));
        assertThatThrownBy(() -> world.find(new Login("Ada")))
                .hasMessageContainingAll("Login", "hashCode")
                .hasCauseInstanceOf(NullPointerException.class);
        sound.restoreInto(app);
        assertThat(world.find(new Login("Ada"))).hasValue(ada);
    }

    @EachThreadCount
    void anErrorFromAKeyLeavesNoHalfWrittenEntity(Apps apps) {
        World world = apps.build(b -> b.addIndex(Asserting.class)).world();

        Entity entity = world.spawn(new Asserting(-1), new Health(3));

        assertThat(world.get(entity, Asserting.class).id()).isEqualTo(-1);
        assertThat(world.get(entity, Health.class)).isEqualTo(new Health(3));
        assertThatThrownBy(() -> world.find(new Asserting(0))).hasCauseInstanceOf(AssertionError.class);
    }
}
