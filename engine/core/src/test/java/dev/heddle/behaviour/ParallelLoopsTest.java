package dev.heddle.behaviour;

import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Waits.meet;
import static dev.heddle.support.Waits.onAnotherThread;
import static dev.heddle.support.Worlds.entitiesWith;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Column;
import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Row;
import dev.heddle.Spawner;
import dev.heddle.SystemFailure;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

class ParallelLoopsTest {

    @EachThreadCount
    void everyRowIsWrittenOnceFromResourcesAndOtherRows(Apps apps) {
        World world = apps.run(
                w -> {
                    spawnNumbered(w, 10_000);
                    w.spawn(new Armour(7));
                    w.insertResource(new Score(3));
                },
                system -> {
                    Query query = system.query();
                    Write<Health> health = query.write(Health.class);
                    Query others = system.query();
                    Read<Armour> armour = others.read(Armour.class);
                    ReadResource<Score> score = system.readResource(Score.class);
                    return () -> query.parallelForEach(row -> others.forEach(other -> health.set(
                            row,
                            new Health(health.get(row).value()
                                    + armour.get(others.get(other.entity())).value()
                                    + score.get().value()))));
                });
        assertThat(valuesOf(world, Health.class))
                .isEqualTo(IntStream.range(10, 10_010).mapToObj(Health::new).toList());
    }

    @EachThreadCount
    void rowsReallyRunOnEveryThread(Apps apps) {
        CountDownLatch allThreads = new CountDownLatch(apps.threads());
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        apps.run(world -> spawnNumbered(world, 10_000), system -> {
            Query query = system.query();
            return () -> query.parallelForEach(row -> {
                if (threads.add(Thread.currentThread())) {
                    meet(allThreads);
                }
            });
        });
        assertThat(threads).hasSizeGreaterThanOrEqualTo(apps.threads());
    }

    @EachThreadCount
    void spawnsGetTheSameIdsAndOrderAsInASequentialLoop(Apps apps) {
        World parallel = spawnPerRow(apps, Query::parallelForEach);
        World sequential = spawnPerRow(apps, Query::forEach);
        assertThat(entitiesWith(parallel, Armour.class)).isEqualTo(entitiesWith(sequential, Armour.class));
        assertThat(valuesOf(parallel, Armour.class))
                .isEqualTo(
                        IntStream.rangeClosed(-1, 10_000).mapToObj(Armour::new).toList());
    }

    private static World spawnPerRow(Apps apps, BiConsumer<Query, Consumer<Row>> loop) {
        return apps.run(world -> spawnNumbered(world, 10_000), system -> {
            Query query = system.query();
            Read<Health> health = query.read(Health.class);
            Commands commands = system.commands();
            return () -> {
                commands.spawn(new Armour(-1));
                loop.accept(
                        query,
                        row -> row.commands().spawn(new Armour(health.get(row).value())));
                commands.spawn(new Armour(10_000));
            };
        });
    }

    @EachThreadCount
    void aFloatSumIsTheSameAtAnyThreadCount(Apps apps) {
        float sum = harmonicSum(apps, apps.threads());
        assertThat(sum).isCloseTo(11.397f, within(0.01f)).isEqualTo(harmonicSum(apps, 1));
    }

    private static float harmonicSum(Apps apps, int threads) {
        World world = apps.build(b -> b.threads(threads)).world();
        world.spawnBatch(50_000, index -> new Position(1f / (index + 1), 0));
        Query query = world.query();
        Read<Position> position = query.read(Position.class);
        return query.parallelCollect(
                Collectors.reducing(0f, row -> position.get(row).x(), Float::sum));
    }

    @EachThreadCount
    void collectedPartsAreCombinedInRowOrder(Apps apps) {
        List<Entity> collected = new ArrayList<>();
        World world = apps.run(
                w -> {
                    spawnNumbered(w, 777);
                    w.spawnBatch(1_001, Armour::new);
                },
                system -> {
                    Query query = system.query();
                    return () -> collected.addAll(
                            query.parallelCollect(Collectors.mapping(Row::entity, Collectors.toList())));
                });
        assertThat(collected).isEqualTo(entitiesWith(world));
    }

    @EachThreadCount
    void theFirstRowToThrowInRowOrderFailsTheSystemEvenIfCaught(Apps apps) {
        List<Throwable> caught = new ArrayList<>();
        SystemFailure failure = failureOf(() -> apps.run(world -> spawnNumbered(world, 10_000), system -> {
            Query query = system.query();
            Read<Health> health = query.read(Health.class);
            return () -> caught.add(catchThrowable(() -> query.parallelForEach(row -> {
                if (health.get(row).value() >= 4_990) {
                    throw new ArithmeticException("row " + health.get(row).value());
                }
            })));
        }));
        assertThat(failure.getCause()).hasMessage("row 4990").isSameAs(caught.get(0));
    }

    /** Runs a check on each row of a parallel loop that writes Health. */
    private static void inParallelBody(Apps apps, BiFunction<SystemSetup, Query, Consumer<Row>> check) {
        AtomicInteger rows = new AtomicInteger();
        apps.run(world -> world.spawnBatch(8, Health::new, Armour::new), system -> {
            Query query = system.query();
            query.write(Health.class);
            Consumer<Row> body = check.apply(system, query).andThen(row -> rows.incrementAndGet());
            return () -> query.parallelForEach(body);
        });
        assertThat(rows).hasValue(8);
    }

    @EachThreadCount
    void theBodyCannotUseItsSystemsCommandsSpawnerOrResourceWrites(Apps apps) {
        inParallelBody(apps, (system, query) -> {
            Commands commands = system.commands();
            Spawner spawner = system.spawner();
            WriteResource<Score> score = system.writeResource(Score.class);
            return row -> {
                assertIllegalState(
                        () -> commands.despawn(row.entity()), "'subject'", "parallel loop", "row.commands()");
                assertIllegalState(spawner::spawn, "'subject'", "parallel loop");
                assertIllegalState(() -> score.set(new Score(1)), "'subject'", "parallel loop", "Score");
            };
        });
    }

    @EachThreadCount
    void theBodyCannotWriteAnotherRow(Apps apps) {
        inParallelBody(apps, (system, query) -> {
            Query others = system.query();
            Write<Armour> armour = others.write(Armour.class);
            Column<int[]> values = armour.writableColumn("value", int[].class);
            return row -> {
                assertIllegalState(
                        () -> armour.set(others.get(row.entity()), new Armour(1)),
                        "'subject'",
                        "Armour",
                        "another row");
                assertIllegalState(() -> others.forEach(armour::markChanged), "Armour", "another row");
                assertIllegalState(() -> others.forEachBatch(values::array), "Armour", "another row");
            };
        });
    }

    @EachThreadCount
    void theBodyCannotReadWhatTheLoopWritesOnAnotherRow(Apps apps) {
        inParallelBody(apps, (system, query) -> {
            Read<Health> own = query.read(Health.class);
            Query others = system.query();
            Read<Health> health = others.read(Health.class);
            Column<int[]> values = health.column("value", int[].class);
            return row -> {
                assertIllegalState(() -> own.get(query.get(row.entity())), "'subject'", "Health", "parallel loop");
                assertIllegalState(() -> others.forEach(health::get), "Health", "parallel loop");
                assertIllegalState(() -> others.forEachBatch(values::array), "Health", "parallel loop");
            };
        });
    }

    @EachThreadCount
    void theBodyOfAnExclusiveSystemOnlyReadsTheWorld(Apps apps) {
        inParallelBody(apps, (system, query) -> {
            World world = system.world();
            return row -> {
                assertThat(world.get(row.entity(), Armour.class)).isNotNull();
                assertIllegalState(() -> world.get(row.entity(), Health.class), "Health", "parallel loop");
                assertIllegalState(() -> world.despawn(row.entity()), "'subject'", "parallel loop");
                assertIllegalState(() -> world.insertResource(new Score(1)), "'subject'", "parallel loop");
            };
        });
    }

    @EachThreadCount
    void parallelLoopsDoNotNest(Apps apps) {
        inParallelBody(apps, (system, query) -> {
            Query inner = system.query();
            return row -> {
                assertIllegalState(() -> inner.parallelForEach(other -> {}), "'subject'", "inside another");
                assertIllegalState(() -> query.parallelForEachBatch(batch -> {}), "inside another");
                assertIllegalState(() -> inner.parallelCollect(Collectors.counting()), "inside another");
            };
        });
    }

    @EachThreadCount
    void aThreadThatIsNoPartOfTheLoopCannotUseItsSystemsQuery(Apps apps) {
        inParallelBody(
                apps, (system, query) -> row -> onAnotherThread(() -> assertIllegalState(query::count, "'subject'")));
    }

    @EachThreadCount
    void aRowFromBeforeTheLoopIsWritableOnlyAfterIt(Apps apps) {
        apps.run(
                world -> {
                    spawnNumbered(world, 8);
                    world.spawn(new Armour(0));
                },
                system -> {
                    Query query = system.query().with(Health.class);
                    Query shields = system.query();
                    Write<Armour> armour = shields.write(Armour.class);
                    return () -> {
                        Row shield = shields.single();
                        query.parallelForEach(row ->
                                assertIllegalState(() -> armour.set(shield, new Armour(1)), "Armour", "another row"));
                        assertThat(armour.setIfDifferent(shield, new Armour(1))).isTrue();
                    };
                });
    }
}
