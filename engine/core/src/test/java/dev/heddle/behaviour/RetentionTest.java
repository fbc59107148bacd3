package dev.heddle.behaviour;

import static dev.heddle.Stage.FIRST;
import static dev.heddle.Stage.FIXED_UPDATE;
import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.STARTUP;
import static dev.heddle.Stage.UPDATE;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.Removed;
import dev.heddle.Spawner;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.app.Conditions;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;

/** Messages and removals are kept by one rule, but for a reader whose system is skipped. */
class RetentionTest {
    abstract static class Rule<T> {
        final List<Integer> read = new ArrayList<>();
        boolean reading = true;
        long missed;
        int backlog;
        App app;

        abstract Consumer<Integer> producer(SystemSetup system);

        abstract MessageReader<T> reader(SystemSetup system);

        abstract int numberOf(T message);

        /** The first frame's update makes the numbers from 1 to the count. */
        void build(Apps apps, int count, Stage readerStage) {
            app = apps.build(b -> b.messageBacklog(100)
                    .addOnce(UPDATE, "produce", system -> {
                        Consumer<Integer> producer = producer(system);
                        return () -> {
                            IntStream.rangeClosed(1, count).forEach(producer::accept);
                            return true;
                        };
                    })
                    .addSystem(readerStage, "read", system -> {
                        MessageReader<T> reader = reader(system.runIf(condition -> () -> reading));
                        return () -> {
                            reader.forEach(message -> read.add(numberOf(message)));
                            missed = reader.missed();
                        };
                    })
                    .addSystem(FIRST, "measure", system -> {
                        MessageReader<T> reader = reader(system);
                        return () -> backlog = reader.backlog();
                    }));
        }

        /** Runs one frame for each number of steps. */
        void frames(int... stepCounts) {
            for (int steps : stepCounts) {
                app.beginFrame(ZERO);
                for (int step = 0; step < steps; step++) {
                    app.runFixedStep(ofMillis(10));
                }
                app.endFrame();
            }
        }

        @EachThreadCount
        void oneCanBeReadUntilTheEndOfTheNextFrame(Apps apps) {
            build(apps, 1, LAST);
            reading = false;
            frames(3);
            reading = true;
            frames(3);
            assertThat(read).containsExactly(1);
            assertThat(missed).isZero();
        }

        @EachThreadCount
        void oneWaitsForAFixedReadersNextStepAndNoLonger(Apps apps) {
            build(apps, 1, FIXED_UPDATE);
            frames(1, 0, 0, 1);
            assertThat(read).containsExactly(1);
            assertThat(backlog).isOne();
            frames(0);
            assertThat(backlog).isZero();
        }

        @EachThreadCount
        void aPausedStepDoesNotCountAsSeeingIt(Apps apps) {
            build(apps, 1, FIXED_UPDATE);
            app.setPaused(true);
            frames(1, 1, 1, 1);
            app.setPaused(false);
            frames(1);
            assertThat(read).containsExactly(1);
        }

        @EachThreadCount
        void theCapDropsTheOldestOfThoseThatWait(Apps apps) {
            build(apps, 150, FIXED_UPDATE);
            frames(0, 0, 0, 0);
            assertThat(backlog).isEqualTo(100);
            frames(1);
            assertThat(read).isEqualTo(IntStream.rangeClosed(51, 150).boxed().toList());
            assertThat(missed).isEqualTo(50);
            assertThat(apps.warnings()).first().asString().contains("dropped", "100", "a step", "messageBacklog");
        }

        @EachThreadCount
        void theCapSparesThoseThatAreStillInTheirTime(Apps apps) {
            build(apps, 150, FIXED_UPDATE);
            frames(0, 1);
            assertThat(read).hasSize(150);
        }
    }

    @Nested
    class OfMessages extends Rule<Ping> {
        @Override
        Consumer<Integer> producer(SystemSetup system) {
            MessageWriter<Ping> pings = system.writeMessages(Ping.class);
            return number -> pings.write(new Ping(number));
        }

        @Override
        MessageReader<Ping> reader(SystemSetup system) {
            return system.readMessages(Ping.class);
        }

        @Override
        int numberOf(Ping ping) {
            return ping.number();
        }

        @EachThreadCount
        void aReaderThatComesLaterMissesItEvenInAPause(Apps apps) {
            build(apps, 1, PRE_UPDATE);
            app.setPaused(true);
            reading = false;
            frames(0, 1);
            reading = true;
            frames(0);

            assertThat(read).isEmpty();
            assertThat(missed).isOne();
        }
    }

    @Nested
    class OfRemovals extends Rule<Removed<Health>> {
        @Override
        Consumer<Integer> producer(SystemSetup system) {
            Spawner spawner = system.spawner();
            Commands commands = system.commands();
            return number -> commands.remove(spawner.spawn(new Health(number)), Health.class);
        }

        @Override
        MessageReader<Removed<Health>> reader(SystemSetup system) {
            return system.removed(Health.class);
        }

        @Override
        int numberOf(Removed<Health> removal) {
            return removal.value().value();
        }

        @EachThreadCount
        void theyWaitForASkippedSystemThroughARestoreAndNoLonger(Apps apps) {
            build(apps, 3, PRE_UPDATE);
            reading = false;
            frames(0, 1, 0, 0);
            Snapshot.take(app).restoreInto(app);
            frames(0, 0);
            reading = true;
            frames(0, 0);

            assertThat(read).containsExactly(1, 2, 3);
            assertThat(missed).isZero();
            assertThat(backlog).isZero();
            assertThat(apps.warnings()).isEmpty();
        }

        @EachThreadCount
        void pastTheBacklogASkippedSystemLosesTheOldestWithAWarning(Apps apps) {
            build(apps, 150, PRE_UPDATE);
            reading = false;
            frames(0, 0, 0);
            assertThat(apps.warnings())
                    .singleElement()
                    .asString()
                    .contains("removals of Health", "'read'", "messageBacklog");
            reading = true;
            frames(0);

            assertThat(read).isEqualTo(IntStream.rangeClosed(51, 150).boxed().toList());
            assertThat(missed).isEqualTo(50);
        }

        @EachThreadCount
        void aSystemThatRunsEveryFourthFrameSeesAsManyAsAdditions(Apps apps) {
            Duration tick = ofMillis(50);
            App slow = apps.build(b -> b.addSystem(UPDATE, "sync", system -> {
                MessageReader<Removed<Health>> removed = reader(system.runIf(Conditions.every(tick.multipliedBy(4))));
                return () -> removed.forEach(gone -> read.add(numberOf(gone)));
            }));

            for (int frame = 0; frame < 100; frame++) {
                slow.world().despawn(slow.world().spawn(new Health(frame)));
                slow.advance(tick);
            }

            assertThat(read).isEqualTo(IntStream.range(0, 100).boxed().toList());
        }

        @EachThreadCount
        void noneWaitsForASystemThatWillNeverRunAgain(Apps apps) {
            App finished = apps.build(b -> b.messageBacklog(1)
                    .addSystem(STARTUP, "start", system -> reader(system)::backlog)
                    .addOnce(UPDATE, "once", system -> {
                        MessageReader<Removed<Health>> removed = reader(system);
                        return () -> removed.missed() == 0;
                    }));

            for (int frame = 0; frame < 10; frame++) {
                finished.world().despawn(finished.world().spawn(new Health(frame)));
                finished.update();
            }

            assertThat(apps.warnings()).isEmpty();
        }
    }
}
