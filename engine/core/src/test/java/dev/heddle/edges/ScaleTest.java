package dev.heddle.edges;

import static dev.heddle.support.Refusals.assertIllegalState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Column;
import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.internal.storage.Tick;
import dev.heddle.internal.world.WorldState;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class ScaleTest {
    private static final List<IntFunction<Object>> TYPES =
            Stream.generate(Isolating::newTwinType).limit(1_100).toList();

    private static Class<?> type(int id) {
        return TYPES.get(id).apply(0).getClass();
    }

    /** Gives the types their ids in order. */
    private static void declareAll(App.Builder builder) {
        builder.addSystem(Stage.STARTUP, "declare", system -> {
            IntStream.range(0, TYPES.size()).forEach(id -> system.query().with(type(id)));
            return () -> {};
        });
    }

    @EachThreadCount
    void overAThousandTypesStayApartAtEveryWordBoundary(Apps apps) {
        World world = apps.build(ScaleTest::declareAll).world();
        Entity all = world.spawn(TYPES.stream().map(maker -> maker.apply(-1)).toArray());
        List<Entity> singles = IntStream.range(0, TYPES.size())
                .mapToObj(id -> world.spawn(TYPES.get(id).apply(id)))
                .toList();
        for (int id : new int[] {0, 31, 32, 63, 64, 65, 127, 128, 255, 256, 1_023, 1_024, 1_098}) {
            assertThat(world.query().with(type(id)).count()).isEqualTo(2);
            assertThat(world.query()
                            .with(type(id))
                            .without(type(id + 1))
                            .single()
                            .entity())
                    .isEqualTo(singles.get(id));
            assertThat((Object) world.get(singles.get(id), type(id)))
                    .isEqualTo(TYPES.get(id).apply(id));
            assertThat(world.has(singles.get(id), type(id + 1))).isFalse();
        }
        world.remove(all, type(1_024));
        assertThat(world.has(all, type(1_024))).isFalse();
        assertThat((Object) world.get(all, type(1_025)))
                .isEqualTo(TYPES.get(1_025).apply(-1));
    }

    @EachThreadCount
    void setsOfTypesWhoseHashesCollideGetTablesOfTheirOwn(Apps apps) {
        assertThat(BitSet.valueOf(new long[] {1L << 3}).hashCode())
                .isEqualTo(BitSet.valueOf(new long[] {1L << 35}).hashCode());
        World world = apps.build(ScaleTest::declareAll).world();
        Entity low = world.spawn(TYPES.get(3).apply(1));
        Entity high = world.spawn(TYPES.get(35).apply(2));
        assertThat(world.query().with(type(3)).single().entity()).isEqualTo(low);
        assertThat(world.query().with(type(35)).single().entity()).isEqualTo(high);
    }

    @EachThreadCount
    void aThousandSystemsKeepTheirOrderWhereTheyConflict(Apps apps) {
        int lanes = 70;
        List<List<Integer>> ran =
                Stream.<List<Integer>>generate(ArrayList::new).limit(lanes).toList();
        App app = apps.build(builder -> IntStream.range(0, 1_000)
                .forEach(number -> builder.addSystem(Stage.UPDATE, "system " + number, system -> {
                    system.query().write(type(number % lanes));
                    Commands commands = system.commands();
                    return () -> {
                        ran.get(number % lanes).add(number);
                        commands.spawn(new Health(number));
                    };
                })));
        app.update();
        assertThat(ran).allSatisfy(numbers -> assertThat(numbers).isSorted().hasSizeBetween(14, 15));
        assertThat(healthsOf(app.world()))
                .isEqualTo(IntStream.range(0, 1_000).boxed().toList());
    }

    private static List<Integer> healthsOf(World world) {
        Query query = world.query();
        Read<Health> health = query.read(Health.class);
        return query.parallelCollect(Collectors.mapping(row -> health.get(row).value(), Collectors.toList()));
    }

    /** Table capacities, tick blocks, chunk sizes, loop calls, location pages and command buffers. */
    private static IntStream sizesAroundEveryBoundary() {
        return IntStream.of(
                        1, 4, 8, 16, 32, 64, 128, 256, 512, 1_024, 1_196, 2_048, 3_244, 4_096, 7_340, 8_192, 262_144)
                .flatMap(size -> IntStream.of(size - 1, size, size + 1));
    }

    @EachThreadCount
    void everyRowIsVisitedOnceAtSizesAroundEveryBoundary(Apps apps) {
        sizesAroundEveryBoundary().forEach(size -> {
            List<Integer> counts = new ArrayList<>();
            try (App app = apps.build(builder -> builder.addSystem(Stage.UPDATE, "visit", system -> {
                Query query = system.query().changed(Health.class);
                Write<Health> health = query.write(Health.class);
                Column<int[]> values = health.writableColumn("value", int[].class);
                return () -> {
                    counts.add(query.count());
                    query.forEach(
                            row -> health.set(row, new Health(health.get(row).value() + 1)));
                    query.parallelForEachBatch(batch ->
                            IntStream.range(batch.start(), batch.end()).forEach(index -> values.array(batch)[index]++));
                    query.parallelForEach(row -> row.commands().insert(row.entity(), new Armour(0)));
                };
            }))) {
                World world = app.world();
                List<Entity> entities = IntStream.range(0, size)
                        .mapToObj(index -> world.spawn(new Health(index)))
                        .toList();
                app.update();
                assertThat(healthsOf(world)
                                .equals(IntStream.range(2, size + 2).boxed().toList()))
                        .as("values at size %d", size)
                        .isTrue();
                assertThat(world.query().with(Armour.class).count()).isEqualTo(size);
                entities.stream().skip(Math.max(0, size - 1)).forEach(last -> world.insert(last, new Health(0)));
                app.update();
                assertThat(counts).containsExactly(size, Math.min(size, 1));
                world.query().forEach(row -> world.despawn(row.entity()));
                world.trim();
            }
        });
    }

    @EachThreadCount
    void changesAreFoundAsTicksPassThirtyTwoBits(Apps apps) {
        List<Integer> counts = new ArrayList<>();
        App app = apps.build(builder -> builder.addSystem(Stage.UPDATE, "count", system -> {
            Query changed = system.query().changed(Health.class);
            return () -> counts.add(changed.count());
        }));
        Entity touched = app.world().spawnBatch(10, Health::new).get(0);
        app.update();
        for (long boundary : new long[] {1L << 31, 1L << 32, 1L << 33, 1L << 40, 1L << 62}) {
            counts.clear();
            WorldState.inspect(app.world(), storage -> storage.now.value = boundary - Tick.STEP);
            app.world().insert(touched, new Health(0));
            app.update();
            app.update();
            app.world().insert(touched, new Health(0));
            app.update();
            assertThat(counts).containsExactly(1, 0, 1);
        }
    }

    @EachThreadCount
    void anObserverThatEditsTheEntityBeingDespawnedCannotBringItBack(Apps apps) {
        World world = apps.build(builder -> builder.onRemoved(Health.class, "meddle", system -> {
                    Commands commands = system.commands();
                    World direct = system.world();
                    return removed -> {
                        assertThat(direct.despawn(removed.entity())).isFalse();
                        assertThat(direct.remove(removed.entity(), Armour.class))
                                .isFalse();
                        direct.spawn(new Name("in the same slot"));
                        commands.insert(removed.entity(), new Score(1));
                        commands.despawn(removed.entity());
                    };
                }))
                .world();
        Entity entity = world.spawn(new Health(1), new Armour(1));
        world.despawn(entity);
        assertThat(world.isAlive(entity)).isFalse();
        assertThat(world.query().with(Name.class).without(Score.class).count())
                .isEqualTo(world.entityCount())
                .isEqualTo(1);
        assertThat(world.skippedCommands()).isEqualTo(2);
    }

    @EachThreadCount
    void aBatchSpawnWhoseObserverSpawnsIntoTheSameTableKeepsEveryValue(Apps apps) {
        int size = 5_000;
        World world = apps.build(builder -> builder.onAdded(Health.class, "echo", system -> {
                    World direct = system.world();
                    return added -> {
                        if (added.value().value() < size) {
                            direct.spawn(new Health(added.value().value() + size));
                        }
                    };
                }))
                .world();
        List<Entity> batch = world.spawnBatch(size, Health::new);
        assertThat(healthsOf(world))
                .isEqualTo(IntStream.range(0, 2 * size).boxed().toList());
        assertThat(world.get(batch.get(size - 1), Health.class)).isEqualTo(new Health(size - 1));
    }

    @EachThreadCount
    void askingForMoreEntitiesThanAWorldHoldsIsRefusedBeforeAnyIsMade(Apps apps) {
        World world = apps.emptyWorld();
        assertIllegalState(() -> world.spawnBatch(Integer.MAX_VALUE, Health::new), "at most 536870912");
        assertThat(world.entityCount()).isZero();
    }
}
