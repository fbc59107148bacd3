package dev.heddle.behaviour;

import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Worlds.spawnNumbered;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.AppExit;
import dev.heddle.Column;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Removed;
import dev.heddle.Row;
import dev.heddle.SystemFactory;
import dev.heddle.app.App;
import dev.heddle.app.Conditions;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

class MessagesTest {
    private static SystemFactory writing(int... numbers) {
        return system -> {
            MessageWriter<Ping> pings = system.writeMessages(Ping.class);
            return () -> Arrays.stream(numbers).forEach(number -> pings.write(new Ping(number)));
        };
    }

    private static SystemFactory readingInto(List<Integer> numbers) {
        return system -> {
            MessageReader<Ping> pings = system.readMessages(Ping.class);
            return () -> pings.forEach(ping -> numbers.add(ping.number()));
        };
    }

    @EachThreadCount
    void laterReadersGetMessagesAtOnceAndEarlierOnesOnTheirNextRun(Apps apps) {
        List<Integer> early = new ArrayList<>();
        List<Integer> late = new ArrayList<>();
        List<Integer> later = new ArrayList<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "early", readingInto(early))
                .addSystem(
                        UPDATE, "write", system -> writing(1, 2, 3).setUp(system.runIf(Conditions.every(ofMillis(1)))))
                .addSystem(UPDATE, "late", readingInto(late))
                .addSystem(UPDATE, "later", readingInto(later)));
        app.advance(ofMillis(1));
        assertThat(early).isEmpty();
        assertThat(late).containsExactly(1, 2, 3).isEqualTo(later);
        app.advance(ZERO);
        assertThat(early).containsExactly(1, 2, 3).isEqualTo(late).isEqualTo(later);
    }

    record Counted(int number) {
        static final AtomicInteger MADE = new AtomicInteger();

        Counted {
            MADE.incrementAndGet();
        }
    }

    record Wrapped(Counted counted) {}

    @EachThreadCount
    void aMessagesConstructorWithAnEffectIsNotRunAgain(Apps apps) {
        List<Object> written = List.of(new Counted(1), new Wrapped(new Counted(2)));
        List<Object> read = new ArrayList<>();
        int made = Counted.MADE.get();
        apps.build(b -> b.addSystem(UPDATE, "relay", system -> {
                    MessageWriter<Counted> plainOut = system.writeMessages(Counted.class);
                    MessageWriter<Wrapped> wrappedOut = system.writeMessages(Wrapped.class);
                    MessageReader<Counted> plainIn = system.readMessages(Counted.class);
                    MessageReader<Wrapped> wrappedIn = system.readMessages(Wrapped.class);
                    return () -> {
                        plainOut.write((Counted) written.get(0));
                        wrappedOut.write((Wrapped) written.get(1));
                        plainIn.forEach(read::add);
                        wrappedIn.forEach(read::add);
                    };
                }))
                .update();
        assertThat(read).isEqualTo(written);
        assertThat(Counted.MADE).hasValue(made);
    }

    @EachThreadCount
    void messagesCrossBetweenStepsAndTheFrameOnceAndInOrder(Apps apps) {
        List<Integer> fixed = new ArrayList<>();
        List<Integer> update = new ArrayList<>();
        apps.build(b -> b.fixedStep(ofMillis(10))
                        .addSystem(PRE_UPDATE, "write", writing(0))
                        .addSystem(FIXED_UPDATE, "read", readingInto(fixed))
                        .addSystem(FIXED_UPDATE, "step", system -> {
                            MessageWriter<Ping> pings = system.writeMessages(Ping.class);
                            ReadResource<Time> time = system.readResource(Time.class);
                            return () -> pings.write(new Ping((int) time.get().steps()));
                        })
                        .addSystem(UPDATE, "update", readingInto(update)))
                .advance(ofMillis(30));
        assertThat(fixed).containsExactly(0, 1, 2);
        assertThat(update).containsExactly(0, 1, 2, 3);
    }

    @EachThreadCount
    void eachRemovalReaderGetsRemovalsAndDespawnsOnceWithTheirValues(Apps apps) {
        List<Removed<Health>> first = new ArrayList<>();
        List<Removed<Health>> second = new ArrayList<>();
        Function<List<Removed<Health>>, SystemFactory> reading = log -> system -> {
            MessageReader<Removed<Health>> removals = system.removed(Health.class);
            return () -> removals.forEach(log::add);
        };
        App app = apps.build(b ->
                b.addSystem(UPDATE, "first", reading.apply(first)).addSystem(UPDATE, "second", reading.apply(second)));
        Entity stripped = app.world().spawn(new Health(1));
        Entity despawned = app.world().spawn(new Health(2));
        app.world().remove(stripped, Health.class);
        app.world().despawn(despawned);
        app.update();
        app.update();
        assertThat(first)
                .containsExactly(new Removed<>(stripped, new Health(1)), new Removed<>(despawned, new Health(2)))
                .isEqualTo(second);
    }

    @EachThreadCount
    void messagesFromParallelRowAndBatchLoopsComeInRowOrder(Apps apps) {
        int rows = 20_000;
        List<Integer> read = new ArrayList<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "write", system -> {
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    Column<int[]> values = health.column("value", int[].class);
                    MessageWriter<Ping> pings = system.writeMessages(Ping.class);
                    return () -> {
                        pings.write(new Ping(-1));
                        query.parallelForEach(
                                row -> pings.write(row, new Ping(health.get(row).value())));
                        pings.write(new Ping(rows));
                        query.parallelForEachBatch(batch -> {
                            for (int index = batch.start(); index < batch.end(); index++) {
                                pings.write(batch, new Ping(rows + 1 + values.array(batch)[index]));
                            }
                        });
                    };
                })
                .addSystem(UPDATE, "read", readingInto(read)));
        spawnNumbered(app.world(), rows / 2);
        app.world().spawnBatch(rows / 2, index -> new Health(rows / 2 + index), index -> new Enemy());
        for (int frame = 0; frame < 2; frame++) {
            read.clear();
            app.update();
            assertThat(read)
                    .isEqualTo(IntStream.rangeClosed(-1, 2 * rows).boxed().toList());
        }
    }

    @EachThreadCount
    void whatIsWrittenWhileReadingWaitsForTheNextCall(Apps apps) {
        apps.run(system -> {
            MessageWriter<Ping> writer = system.writeMessages(Ping.class);
            MessageReader<Ping> reader = system.readMessages(Ping.class);
            return () -> {
                writer.write(new Ping(1));
                reader.forEach(ping -> writer.write(new Ping(2)));
                assertThat(reader.backlog()).isEqualTo(2);
                List<Ping> later = new ArrayList<>();
                reader.forEach(later::add);
                assertThat(later).containsExactly(new Ping(2));
            };
        });
    }

    @EachThreadCount
    void anEventNeverReachesAMessageReader(Apps apps) {
        List<Integer> read = new ArrayList<>();
        App app =
                apps.build(b -> b.addSystem(UPDATE, "write", writing(1)).addSystem(UPDATE, "read", readingInto(read)));
        app.inbox().send(new Ping(2));
        app.world().trigger(new Ping(3));
        app.update();
        assertThat(read).containsExactly(1);
        assertThat(apps.warnings()).isEmpty();
    }

    @EachThreadCount
    void aParallelLoopMayNeitherReadNorWriteWithoutItsRow(Apps apps) {
        apps.run(world -> spawnNumbered(world, 3), system -> {
            Query query = system.query();
            MessageWriter<Ping> writer = system.writeMessages(Ping.class);
            MessageReader<Ping> reader = system.readMessages(Ping.class);
            return () -> query.parallelForEach(row -> {
                assertIllegalState(() -> writer.write(new Ping(1)), "subject", "Ping", "write(row, message)");
                assertIllegalState(reader::backlog, "subject", "Ping", "parallel loop");
            });
        });
    }

    @EachThreadCount
    void readersAndWritersWorkOnlyWhileTheirSystemRuns(Apps apps) {
        List<Runnable> uses = new ArrayList<>();
        apps.run(world -> spawnNumbered(world, 1), system -> {
            Query query = system.query();
            MessageWriter<Ping> writer = system.writeMessages(Ping.class);
            MessageReader<Ping> reader = system.readMessages(Ping.class);
            return () -> {
                Row row = query.single();
                uses.add(() -> writer.write(new Ping(1)));
                uses.add(() -> writer.write(row, new Ping(1)));
                uses.add(() -> reader.forEach(ping -> {}));
            };
        });
        assertThat(uses).hasSize(3).allSatisfy(use -> assertIllegalState(use::run, "subject"));
    }

    @EachThreadCount
    void typesThatCannotBeWrittenAreRefused(Apps apps) {
        apps.run(system -> {
            assertIllegalArgument(() -> system.writeMessages(AppExit.class), "AppExit", "closeApp");
            assertIllegalArgument(() -> system.readMessages(int.class), "int", "record");
            assertIllegalArgument(() -> system.removed(Runnable.class), "Runnable");
            return () -> {};
        });
    }

    private record Spot(int x, int y) {}

    private record Order(Entity unit, Spot spot, String note) {}

    @EachThreadCount
    void aRecordIsReadAsItWasWrittenWithItsNulls(Apps apps) {
        IntFunction<Order> orders = number -> new Order(
                number % 3 == 0 ? null : Entity.fromBits(number - 1),
                number % 5 == 0 ? null : new Spot(number, -number),
                number % 7 == 0 ? null : "n" + number);
        List<Order> read = new ArrayList<>();
        App app = apps.build(b -> b.addSystem(UPDATE, "write", system -> {
                    Query query = system.query();
                    Read<Health> health = query.read(Health.class);
                    MessageWriter<Order> writer = system.writeMessages(Order.class);
                    return () -> query.parallelForEach(row ->
                            writer.write(row, orders.apply(health.get(row).value())));
                })
                .addSystem(UPDATE, "read", system -> {
                    MessageReader<Order> reader = system.readMessages(Order.class);
                    return () -> reader.forEach(read::add);
                }));
        spawnNumbered(app.world(), 5_000);
        // By the later frames the channel has dropped messages, and moved the rest.
        for (int frame = 0; frame < 4; frame++) {
            read.clear();
            app.update();
            assertThat(read)
                    .isEqualTo(IntStream.range(0, 5_000).mapToObj(orders).toList());
        }
    }
}
