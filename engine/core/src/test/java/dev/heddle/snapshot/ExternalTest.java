package dev.heddle.snapshot;

import static dev.heddle.Stage.STARTUP;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.External;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Village;
import dev.heddle.support.Worlds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;

class ExternalTest {
    private record Box(AtomicInteger number) {}

    private record Dice(Random random) {}

    private final List<SystemFailure> failures = new ArrayList<>();
    private int readings;

    @TempDir
    Path folder;

    private Path log() {
        return folder.resolve("run.log");
    }

    /** A source that never gives the same value twice. */
    private Health measure() {
        return new Health(++readings);
    }

    private static <T> Plugin exclusive(Class<T> type, BiConsumer<External<T>, World> body) {
        return app -> app.snapshotRules(rules -> rules.declare(Health.class)).addSystem(UPDATE, "sensor", system -> {
            External<T> external = system.external(type);
            World world = system.world();
            return () -> body.accept(external, world);
        });
    }

    private Plugin sensor(Stage stage, String name) {
        return app -> app.addSystem(stage, name, system -> {
            External<Health> first = system.external(Health.class);
            External<Health> second = system.external(Health.class);
            Commands commands = system.commands();
            return () -> {
                commands.spawn(second.read(this::measure));
                first.poll(values -> List.of(measure(), measure()).forEach(values), commands::spawn);
                commands.spawn(second.read(this::measure));
            };
        });
    }

    private List<String> record(App app, Consumer<App> play) throws IOException {
        try (Recording recording = Recording.start(app, log())) {
            play.accept(app);
            return recording.gaps();
        }
    }

    private void assertReplaysWithoutItsSources(Apps apps, Plugin parts, Consumer<App> play) throws IOException {
        App recorded = apps.build(parts);
        assertThat(record(recorded, play)).isEmpty();
        int before = readings;
        App other = apps.build(parts);
        try (Replay replay = Replay.open(other, log())) {
            assertThat(replay.runToEnd()).as("%s", replay).isTrue();
            assertThat(replay.gaps()).isEmpty();
        }
        assertThat(readings).isEqualTo(before);
        assertThat(Worlds.valuesOf(other.world(), Health.class))
                .isNotEmpty()
                .isEqualTo(Worlds.valuesOf(recorded.world(), Health.class));
    }

    @EachThreadCount
    void aReplaySuppliesWhatSourcesGaveFromStartupToTheClosing(Apps apps) throws IOException {
        Plugin parts = app -> List.of(STARTUP, Stage.FIXED_UPDATE, UPDATE, Stage.LAST)
                .forEach(stage -> app.addPlugin(sensor(stage, stage + " 1")).addPlugin(sensor(stage, stage + " 2")));

        assertReplaysWithoutItsSources(apps, parts, app -> {
            app.advance(Duration.ofMillis(40));
            Snapshot saved = Snapshot.take(app);
            app.beginFrame(Duration.ofMillis(5));
            app.runFixedStep(Duration.ofMillis(5));
            app.endFrame();
            saved.restoreInto(app);
            app.advance(Duration.ofMillis(40));
            app.close();
        });
    }

    @EachThreadCount
    void aReplayFromACheckpointSuppliesTheLaterValuesAndThenGivesTheSourcesBack(Apps apps) throws IOException {
        List<Snapshot> checkpoints = new ArrayList<>();
        record(apps.build(sensor(UPDATE, "sensor")), app -> {
            app.update();
            checkpoints.add(Snapshot.take(app));
            app.update();
        });

        App other = apps.build(sensor(UPDATE, "sensor"));
        try (Replay replay = Replay.open(other, log(), checkpoints.get(0))) {
            assertThat(replay.runToEnd()).isTrue();
        }
        assertThat(readings).isEqualTo(8);
        other.update();
        assertThat(readings).isEqualTo(12);
    }

    @EachThreadCount
    void aHandlerMaySetOffItsOwnObserverAndASourceMayPoll(Apps apps) throws IOException {
        Plugin parts = app -> app.addObserver(Ping.class, "echo", system -> {
            External<Health> external = system.external(Health.class);
            World world = system.world();
            return ping -> external.poll(
                    values -> List.of(external.read(this::measure), measure()).forEach(values), health -> {
                        world.spawn(health);
                        if (ping.number() > 0) {
                            world.trigger(new Ping(ping.number() - 1));
                        }
                    });
        });

        assertReplaysWithoutItsSources(apps, parts, app -> {
            app.inbox().send(new Ping(2));
            app.update();
        });
    }

    @EachThreadCount
    void aValueIsLoggedAsItWasBeforeTheHandlerChangedIt(Apps apps) throws IOException {
        Plugin parts = exclusive(
                Box.class,
                (external, world) -> external.poll(
                        values -> values.accept(new Box(new AtomicInteger(++readings))),
                        box -> world.spawn(new Health(box.number().incrementAndGet()))));

        assertReplaysWithoutItsSources(apps, parts, App::update);
    }

    @EachThreadCount
    void aSourceThatThrewThrowsInTheReplayAfterItsValues(Apps apps) throws IOException {
        Plugin sensor = exclusive(
                Health.class,
                (external, world) -> external.poll(
                        values -> {
                            values.accept(measure());
                            throw new UncheckedIOException(new IOException("unplugged"));
                        },
                        world::spawn));

        assertReplaysWithoutItsSources(apps, app -> app.addPlugin(sensor).onFailure(failures::add), App::update);
        assertThat(failures).hasSize(2);
        assertThat(failures.get(0)).cause().isInstanceOf(UncheckedIOException.class);
        assertThat(failures.get(1)).cause().hasMessageContainingAll("When this was recorded", "unplugged");
    }

    @EachThreadCount
    void anErrorFromASourceStopsTheReplayWhereItStoppedTheApp(Apps apps) throws IOException {
        Plugin parts = app -> app.onFailure(failures::add)
                .addPlugin(exclusive(
                        Health.class,
                        (external, world) -> external.read(() -> {
                            throw new UnsatisfiedLinkError("driver");
                        })));
        record(apps.build(parts), app -> failureOf(app::update));

        try (Replay replay = Replay.open(apps.build(parts), log())) {
            assertThat(failureOf(replay::runToEnd)).cause().hasMessageContaining("UnsatisfiedLinkError: driver");
            assertThat(replay.runToEnd()).isTrue();
        }
    }

    @EachThreadCount
    void aHandlersExceptionIsCaughtOrPassedOnAsTheSourceDid(Apps apps) throws IOException {
        Plugin sensor = exclusive(
                Health.class,
                (external, world) -> external.poll(
                        values -> {
                            assertIllegalArgument(() -> values.accept(measure()), "refused");
                            values.accept(measure());
                        },
                        health -> {
                            world.spawn(health);
                            throw new IllegalArgumentException("refused");
                        }));

        assertReplaysWithoutItsSources(apps, app -> app.addPlugin(sensor).onFailure(failures::add), App::update);
        assertThat(failures).hasSize(2).allMatch(failure -> failure.getCause() instanceof IllegalArgumentException);
    }

    @EachThreadCount
    void aPollThatGivesNothingTakesNoRoom(Apps apps) throws IOException {
        List<Long> sizes = new ArrayList<>();
        for (int polls : List.of(0, 100)) {
            Plugin parts = exclusive(Health.class, (external, world) -> {
                for (int done = 0; done < polls; done++) {
                    external.poll(values -> {}, world::spawn);
                }
            });
            record(apps.build(parts), App::update);
            sizes.add(Files.size(log()));
            Files.delete(log());
        }

        assertThat(sizes.get(1)).isEqualTo(sizes.get(0));
    }

    @EachThreadCount
    void aValueThatCannotBeSavedIsAGapAndFailsTheReplaysRead(Apps apps) throws IOException {
        Plugin parts = exclusive(Dice.class, (external, world) -> external.read(() -> new Dice(new Random(1))));
        assertThat(record(apps.build(parts), App::update))
                .singleElement()
                .asString()
                .contains("'sensor'", "java.util.Random");

        try (Replay replay = Replay.open(apps.build(parts), log())) {
            assertThat(failureOf(replay::runToEnd)).cause().hasMessageContaining("the log has no value");
            assertThat(replay.firstDifferentFrame()).hasValue(1);
        }
    }

    @EachThreadCount
    void aSourceThatChangesTheWorldIsAGap(Apps apps) throws IOException {
        Plugin parts =
                exclusive(Health.class, (external, world) -> external.poll(values -> world.spawn(), world::spawn));

        assertThat(record(apps.build(parts), App::update))
                .singleElement()
                .asString()
                .contains("A source of 'sensor' changed the world");
    }

    @EachThreadCount
    void aReportedGapIsListedOnceUnlessNoReplayWouldRunThatCode(Apps apps) throws IOException {
        List<External<Health>> handles = new ArrayList<>();
        Plugin parts = exclusive(Health.class, (external, world) -> {
            handles.add(external);
            external.reportGap("The clock was read.");
            external.poll(values -> external.reportGap("In a source."), world::spawn);
        });

        List<String> gaps = record(apps.build(parts), app -> {
            Village.run(app, 2);
            handles.get(0).reportGap("Between frames.");
            app.update();
        });

        assertThat(gaps).containsExactly("In frame 1: The clock was read.");
        try (Replay replay = Replay.open(apps.build(parts), log())) {
            replay.runToEnd();
            assertThat(replay.gaps()).isEqualTo(gaps);
        }
    }

    @EachThreadCount
    void aReplayThatLeavesALoggedValueUnreadDiffers(Apps apps) throws IOException {
        record(apps.build(exclusive(Health.class, (external, world) -> external.read(this::measure))), App::update);

        try (Replay replay = Replay.open(apps.build(exclusive(Health.class, (external, world) -> {})), log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay.firstDifferentFrame()).hasValue(1);
        }
    }

    @EachThreadCount
    void anExternalThatTheLogDoesNotKnowRunsItsSourceAndIsAGap(Apps apps) throws IOException {
        record(apps.build(app -> app.addSystem(UPDATE, "sensor", system -> () -> {})), app -> Village.run(app, 2));

        Plugin parts = exclusive(Health.class, (external, world) -> external.read(this::measure));
        try (Replay replay = Replay.open(apps.build(parts), log())) {
            assertThat(replay.runToEnd()).isTrue();
            assertThat(replay.gaps()).singleElement().asString().contains("'sensor'", "its source ran");
        }
        assertThat(readings).isEqualTo(2);
    }

    @EachThreadCount
    void misuseIsRefused(Apps apps) {
        List<External<Health>> handles = new ArrayList<>();
        List<Consumer<Health>> kept = new ArrayList<>();
        apps.build(exclusive(Health.class, (external, world) -> {
                    handles.add(external);
                    external.poll(kept::add, world::spawn);
                    assertIllegalState(() -> kept.get(0).accept(measure()), "after the source has returned");
                }))
                .update();

        assertIllegalState(() -> handles.get(0).read(this::measure), "'sensor'", "its External of Health");
        assertIllegalArgument(() -> apps.build(exclusive(int.class, (external, world) -> {})), "Integer.class");
        App givingNull = apps.build(exclusive(Health.class, (external, world) -> external.read(() -> null)));
        assertThat(failureOf(givingNull::update)).cause().hasMessageContaining("A source gave null");
    }
}
