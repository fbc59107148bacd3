package dev.heddle.behaviour;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.spawnNumbered;
import static dev.heddle.support.Worlds.valuesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Asleep;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Velocity;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

class BatchesTest {
    private static void populate(World world) {
        world.spawnBatch(3_001, index -> new Position(index, 0), index -> new Velocity(1, 2));
        world.despawn(world.spawn(new Position(0, 0), new Velocity(0, 0), new Enemy()));
        world.spawnBatch(
                2_000, index -> new Position(3_001 + index, 0), index -> new Velocity(1, 2), index -> new Asleep());
    }

    @EachThreadCount
    void columnsAreTheStorageItself(Apps apps) {
        World world = apps.run(BatchesTest::populate, system -> {
            Query query = system.query();
            Column<float[]> xs = query.write(Position.class).writableColumn("x", float[].class);
            Column<float[]> speeds = query.read(Velocity.class).column("dy", float[].class);
            Consumer<Batch> move = batch -> {
                assertThat(batch.end()).isGreaterThan(batch.start());
                for (int index = batch.start(); index < batch.end(); index++) {
                    xs.array(batch)[index] += speeds.array(batch)[index];
                }
            };
            return () -> {
                query.forEachBatch(move);
                query.parallelForEachBatch(move);
            };
        });
        assertThat(valuesOf(world, Position.class))
                .isEqualTo(IntStream.range(0, 5_001)
                        .mapToObj(index -> new Position(index + 4, 0))
                        .toList());
    }

    @EachThreadCount
    void parallelBatchesHaveTheSameBoundsAtAnyThreadCount(Apps apps) {
        assertThat(boundsAt(apps, apps.threads())).hasSizeGreaterThan(4).isEqualTo(boundsAt(apps, 1));
    }

    private static Map<Entity, List<Integer>> boundsAt(Apps apps, int threads) {
        Map<Entity, List<Integer>> bounds = new ConcurrentHashMap<>();
        World world = apps.build(b -> b.threads(threads)).world();
        populate(world);
        world.query()
                .parallelForEachBatch(
                        batch -> bounds.put(batch.entity(batch.start()), List.of(batch.start(), batch.end())));
        return bounds;
    }

    @EachThreadCount
    void aBatchRecordsCommandsInRowOrder(Apps apps) {
        World world = apps.run(w -> spawnNumbered(w, 500), system -> {
            Query query = system.query();
            Column<int[]> values = query.read(Health.class).column("value", int[].class);
            return () -> query.parallelForEachBatch(batch -> {
                for (int index = batch.start(); index < batch.end(); index++) {
                    batch.commands().insert(batch.entity(index), new Armour(values.array(batch)[index]));
                }
            });
        });
        assertThat(valuesOf(world, Armour.class))
                .isEqualTo(IntStream.range(0, 500).mapToObj(Armour::new).toList());
    }

    @EachThreadCount
    void anOptionalColumnIsAbsentFromSomeBatches(Apps apps) {
        List<Boolean> present = new ArrayList<>();
        apps.run(
                world -> {
                    world.spawn(new Health(1));
                    world.spawn(new Armour(1));
                },
                system -> {
                    Query query = system.query();
                    Column<int[]> values = query.readOptional(Health.class).column("value", int[].class);
                    return () -> query.forEachBatch(batch -> {
                        present.add(values.has(batch));
                        if (!values.has(batch)) {
                            assertThatThrownBy(() -> values.array(batch))
                                    .isInstanceOf(NoSuchElementException.class)
                                    .hasMessageContaining("Health");
                        }
                    });
                });
        assertThat(present).containsExactly(true, false);
    }

    @EachThreadCount
    void aBatchWorksOnlyInItsBoundsItsBodyAndItsQuery(Apps apps) {
        apps.run(world -> spawnNumbered(world, 3), system -> {
            Query query = system.query();
            Column<int[]> own = query.read(Health.class).column("value", int[].class);
            Column<int[]> foreign = system.query().read(Health.class).column("value", int[].class);
            return () -> {
                List<Batch> kept = new ArrayList<>();
                query.forEachBatch(batch -> {
                    kept.add(batch);
                    assertThatThrownBy(() -> batch.entity(batch.end())).isInstanceOf(IndexOutOfBoundsException.class);
                    assertThatThrownBy(() -> batch.entity(batch.start() - 1))
                            .isInstanceOf(IndexOutOfBoundsException.class);
                    assertIllegalState(() -> foreign.array(batch), "Health", "another query");
                });
                Batch ended = kept.get(0);
                for (ThrowingCallable use : List.<ThrowingCallable>of(
                        ended::start,
                        ended::end,
                        ended::commands,
                        () -> ended.entity(0),
                        () -> own.array(ended),
                        () -> own.has(ended))) {
                    assertIllegalState(use, "'subject'", "ended");
                }
            };
        });
    }

    @EachThreadCount
    void aWrongColumnIsRefusedWithTheRightOne(Apps apps) {
        Read<Position> position = apps.emptyWorld().query().read(Position.class);
        assertIllegalArgument(() -> position.column("z", float[].class), "Position", "'z'", "[x, y]");
        assertIllegalArgument(() -> position.column("x", int[].class), "'x'", "float[].class");
    }
}
