package dev.heddle.snapshot;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.observing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.replay.InputRecorder;
import dev.heddle.state.States;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Name;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Systems;
import dev.heddle.support.Village;
import dev.heddle.support.Waits;
import dev.heddle.support.Worlds;
import dev.heddle.time.Time;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private record Tally(AtomicInteger count) {}

    private record Dice(Random random) {}

    @TempDir
    Path folder;

    private Path log() {
        return folder.resolve("run.log");
    }

    private static Plugin village() {
        return app -> app.addPlugin(Village.plugin(1))
                .addResource(new Tally(new AtomicInteger()))
                .snapshotRules(rules -> rules.declare(Enemy.class, Name.class).declareTransient(StringWriter.class))
                .addObserver(
                        Ping.class, "ping", observing((ping, commands) -> commands.spawn(new Health(ping.number()))))
                .addObserver(Dice.class, "dice", system -> dice -> {});
    }

    private static List<Snapshot.Part> stateOf(App app) {
        return Snapshot.checksumParts(app.world());
    }

    private static long frameOf(App app) {
        return app.world().resource(Time.class).frame();
    }

    /** Records some play of a new app on one thread, and returns the app, which the recording has left. */
    private App record(Apps apps, Plugin parts, Consumer<App> play) throws IOException {
        App app = apps.adopt(App.builder().threads(1).addPlugin(parts).build());
        try (Recording recording = Recording.start(app, log())) {
            play.accept(app);
            assertThat(recording.gaps()).isEmpty();
        }
        return app;
    }

    private void assertReplaysTo(App recorded, App other) throws IOException {
        try (Replay replay = Replay.open(other, log())) {
            assertThat(replay.runToEnd()).as("%s", replay).isTrue();
            assertThat(replay.gaps()).isEmpty();
            assertThat(replay.wasCutShort()).isFalse();
        }
        assertThat(stateOf(other)).isEqualTo(stateOf(recorded));
        assertThat(frameOf(other)).isEqualTo(frameOf(recorded));
    }

    @EachThreadCount
    void everyWayOfDrivingAndEveryKindOfSendIsReplayed(Apps apps) throws IOException {
        App recorded = record(apps, village(), app -> {
            app.start();
            app.setSpeed(2);
            Village.run(app, 10);
            Entity first = Worlds.entitiesWith(app.world(), Health.class).get(0);
            app.inbox().submit(commands -> {
                commands.spawn(new Health(1), new Name("new"));
                commands.insert(first, new Enemy());
                commands.remove(first, Health.class);
                commands.insertResource(new Name("resource"));
                commands.trigger(new Ping(2));
            });
            app.update();
            app.inbox().submit(commands -> {
                commands.despawn(first);
                commands.removeResource(Name.class);
            });
            app.inbox().send(new Ping(3));
            app.beginFrame(Duration.ofMillis(9));
            app.runFixedStep(Duration.ofMillis(3));
            app.setPaused(true);
            app.runFixedStep(Duration.ofMillis(4));
            app.setPaused(false);
            app.endFrame();
            app.runFixedStep(Duration.ofMillis(5));
            app.endFrame();
            Future<Integer> count = app.inbox().call(world -> world.query().count());
            Village.run(app, 10);
            assertThat(Waits.resultOf(count)).isPositive();
        });
        App other = apps.build(village());

        assertReplaysTo(recorded, other);
        Village.run(recorded, 5);
        Village.run(other, 5);
        assertThat(stateOf(other)).as("it goes on alike").isEqualTo(stateOf(recorded));
    }

    @EachThreadCount
    void sendsFromRacingThreadsIntoAServerLoopAreReplayedUpToItsClosing(Apps apps) throws IOException {
        AtomicLong now = new AtomicLong();
        Plugin parts =
                app -> app.addPlugin(village()).catchUpCap(Duration.ofMillis(1)).clock(() -> now.addAndGet(7_000_000));
        App recorded = record(apps, parts, app -> {
            List<Future<?>> senders = new ArrayList<>();
            ServerLoop.of(app, Duration.ofMillis(20))
                    .onOverrun(overrun -> {})
                    .afterEachFrame(() -> {
                        int frame = (int) frameOf(app);
                        senders.add(Waits.inBackground(() -> IntStream.range(0, 20)
                                .forEach(number -> app.inbox().send(new Ping(100 * frame + number)))));
                        if (frame == 20) {
                            senders.forEach(Waits::resultOf);
                            app.close();
                        }
                    })
                    .run();
        });
        App other = apps.build(parts);

        assertReplaysTo(recorded, other);
        assertThat(other.isClosed()).isTrue();
    }

    @EachThreadCount
    void whatAnAppSendsItselfArrivesOnceAlsoInItsFarewell(Apps apps) throws IOException {
        AtomicReference<App> self = new AtomicReference<>();
        Plugin parts = app -> app.addPlugin(village()).addSystem(UPDATE, "echo", system -> {
            Commands commands = system.commands();
            ReadResource<Time> time = system.readResource(Time.class);
            return () -> {
                self.get().inbox().send(new Ping(1));
                if (time.get().frame() == 5) {
                    commands.closeApp();
                }
            };
        });
        App recorded = record(apps, parts, app -> {
            self.set(app);
            Village.run(app, 5);
        });
        self.set(apps.build(parts));

        assertReplaysTo(recorded, self.get());
    }

    @EachThreadCount
    void aRollbackIsReplayedAndALaterSnapshotSkipsAhead(Apps apps) throws IOException {
        List<Snapshot> later = new ArrayList<>();
        App recorded = record(apps, village(), app -> {
            Village.run(app, 6);
            later.add(Snapshot.take(app));
            Village.run(app, 4);
            later.get(0).restoreInto(app);
            app.inbox().send(new Ping(1));
            Village.run(app, 8);
        });
        assertReplaysTo(recorded, apps.build(village()));

        App other = apps.build(village());
        try (Replay replay = Replay.open(other, log(), later.get(0))) {
            assertThat(replay.nextFrame()).isTrue();
            assertThat(frameOf(other)).isEqualTo(7);
            assertIllegalState(other::update, "being replayed");
            assertThat(replay.runToEnd()).isTrue();
        }
        assertThat(stateOf(other)).isEqualTo(stateOf(recorded));
        Village.run(recorded, 1);
        assertIllegalArgument(
                () -> Replay.open(other, log(), Snapshot.take(recorded)), "frame 15", "from frame 0 to 14");
    }

    @EachThreadCount
    void theFirstFrameThatDiffersIsNamed(Apps apps) throws IOException {
        IntFunction<Plugin> strayingIn =
                frame -> app -> app.addPlugin(village()).addSystem(Stage.LAST, "stray", system -> {
                    Commands commands = system.commands();
                    ReadResource<Time> time = system.readResource(Time.class);
                    return () -> commands.insertResource(new Name(time.get().frame() >= frame ? "astray" : "fine"));
                });
        record(apps, strayingIn.apply(100), app -> Village.run(app, 20));

        try (Replay replay = Replay.open(apps.build(strayingIn.apply(13)), log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay.firstDifferentFrame()).hasValue(13);
            assertThat(replay.nextFrame()).isFalse();
            assertThat(replay).asString().contains("differs from the log in frame 13", "last agreed in frame 12");
        }
    }

    @EachThreadCount
    void theFrameThatFailedIsInTheLogAndFailsAgain(Apps apps) throws IOException {
        Plugin parts = app -> app.addPlugin(village())
                .addObserver(
                        Score.class,
                        "divide",
                        observing((score, commands) -> commands.spawn(new Health(1 / score.value()))));
        record(apps, parts, app -> {
            Village.run(app, 4);
            app.inbox().send(new Score(0));
            assertThat(failureOf(() -> app.beginFrame(Duration.ZERO)).frame()).isEqualTo(5);
        });

        try (Replay replay = Replay.open(apps.build(parts), log())) {
            assertThat(failureOf(replay::runToEnd))
                    .hasMessageContainingAll("divide", "5")
                    .hasCauseInstanceOf(ArithmeticException.class);
            assertThat(replay.firstDifferentFrame()).isEmpty();
            assertThat(replay).asString().contains("failed where the recorded app did");
        }
        try (Replay replay = Replay.open(
                apps.build(app -> app.addPlugin(village()).addObserver(Score.class, "divide", system -> score -> {})),
                log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay.firstDifferentFrame()).hasValue(5);
        }
    }

    @Test
    void aLogThatIsCutAnywhereReplaysItsWholeFrames() throws IOException {
        Plugin small = app -> app.addObserver(
                        Ping.class, "ping", observing((ping, commands) -> commands.spawn(new Health(ping.number()))))
                .snapshotRules(rules -> rules.declare(Health.class));
        List<Long> ends = new ArrayList<>();
        try (Apps apps = new Apps(1)) {
            record(
                    apps,
                    small,
                    app -> IntStream.range(0, 4).forEach(number -> {
                        ends.add(log().toFile().length());
                        app.inbox().send(new Ping(number));
                        app.update();
                    }));
            byte[] whole = Files.readAllBytes(log());
            App other = apps.build(small);
            for (int length = 0; length < whole.length; length++) {
                long kept = length;
                Files.write(log(), Arrays.copyOf(whole, length));
                if (length < ends.get(0)) {
                    assertThatThrownBy(() -> Replay.open(other, log()))
                            .isInstanceOf(DamagedFileException.class)
                            .hasMessageContaining("run.log");
                    continue;
                }
                try (Replay replay = Replay.open(other, log())) {
                    assertThat(replay.runToEnd()).isEqualTo(kept >= ends.get(1));
                    assertThat(replay.wasCutShort()).isEqualTo(!ends.contains(kept));
                    assertThat((long) other.world().entityCount())
                            .isEqualTo(ends.stream().filter(end -> end <= kept).count() - 1);
                }
            }
        }
    }

    @EachThreadCount
    void whatCannotBeLoggedIsReportedThenAndInTheReplay(Apps apps) throws IOException {
        Map<String, Consumer<App>> unloggable = new LinkedHashMap<>();
        unloggable.put(
                "a call changed the world",
                app -> assertThat(app.inbox().call(world -> world.spawn(new Enemy())))
                        .isNotDone());
        unloggable.put(
                "held a write handle",
                app -> assertThat(app.inbox().call(world -> {
                            Query all = world.query();
                            Write<Health> health = all.write(Health.class);
                            all.forEach(row -> health.set(row, new Health(0)));
                            return 0;
                        }))
                        .isNotDone());
        unloggable.put("the command run is code", app -> app.inbox().submit(commands -> commands.run(world -> {})));
        unloggable.put("java.util.Random is not", app -> app.inbox().send(new Dice(new Random(1))));
        unloggable.put("begun, the World was changed", app -> States.request(app.world(), Village.Season.WINTER));
        unloggable.put(
                "left the transient parts", app -> app.inbox().submit(commands -> commands.spawn(new StringWriter())));
        unloggable.put("outside any driving call", app -> app.world().spawn(new Enemy()));
        unloggable.put(
                "World was changed",
                app -> app.world()
                        .query()
                        .with(Health.class)
                        .forEach(row -> row.commands().despawn(row.entity())));

        for (Map.Entry<String, Consumer<App>> each : unloggable.entrySet()) {
            Files.deleteIfExists(log());
            App app = apps.build(village());
            try (Recording recording = Recording.start(app, log())) {
                Village.run(app, 2);
                each.getValue().accept(app);
                Village.run(app, 2);
                assertThat(recording.gaps()).singleElement().asString().contains(each.getKey());
                assertThat(apps.warnings()).last().asString().contains(each.getKey());
            }
            try (Replay replay = Replay.open(apps.build(village()), log())) {
                replay.runToEnd();
                assertThat(replay.gaps()).singleElement().asString().contains(each.getKey());
            }
        }
    }

    @EachThreadCount
    void aCallThatChangesAnObjectInPlaceShowsInTheNextChecksum(Apps apps) throws IOException {
        App app = apps.build(village());
        try (Recording recording = Recording.start(app, log(), 5)) {
            Village.run(app, 6);
            Future<Integer> count = app.inbox()
                    .call(world -> world.resource(Tally.class).count().incrementAndGet());
            Village.run(app, 6);
            assertThat(Waits.resultOf(count)).isEqualTo(1);
            assertThat(recording.gaps()).isEmpty();
        }

        try (Replay replay = Replay.open(apps.build(village()), log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay).asString().contains("in frame 10", "last agreed in frame 5", "1 call ran");
        }
    }

    @EachThreadCount
    void aLogThatCannotBeWrittenEndsAndTheAppGoesOn(Apps apps) {
        App app = apps.build(village());
        AtomicBoolean full = new AtomicBoolean();
        OutputStream disk = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[1], 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int count) throws IOException {
                if (full.get()) {
                    throw new IOException("No space left");
                }
            }
        };
        Engine engine = Engine.of(app.world());
        InputRecorder recorder = engine.betweenFrames.attach(
                "Recording",
                () -> Assertions.assertDoesNotThrow(() -> new InputRecorder(
                        engine, new AppImages(engine).takeLocked().image(), disk, 1)));
        Village.run(app, 2);
        full.set(true);
        Village.run(app, 3);

        assertThat(frameOf(app)).isEqualTo(5);
        assertThat(recorder.gaps()).singleElement().asString().contains("before frame 3", "No space left");
        assertThatThrownBy(recorder::close).isInstanceOf(IOException.class).hasMessageContaining("No space left");
    }

    @EachThreadCount
    void anInterruptedDriverStillLogs(Apps apps) throws IOException {
        App recorded = record(apps, village(), app -> {
            Thread.currentThread().interrupt();
            Village.run(app, 3);
            assertThat(Thread.interrupted()).isTrue();
        });

        assertReplaysTo(recorded, apps.build(village()));
    }

    @EachThreadCount
    void misuseIsRefusedAndNoLogIsLost(Apps apps) throws IOException {
        App app = apps.build(village());
        assertIllegalArgument(() -> Recording.start(app, log(), 0), "period is 0");
        try (Recording recording = Recording.start(app, log())) {
            assertIllegalState(() -> Recording.start(app, folder.resolve("second.log")), "already being recorded");
            assertIllegalState(() -> Replay.open(app, log()), "already being recorded");
            app.inbox().submit(commands -> commands.spawn(new Armour(1)));
            app.update();
            assertThat(recording.gaps()).isEmpty();
        }

        assertThatThrownBy(() -> Recording.start(app, log()))
                .isInstanceOf(FileAlreadyExistsException.class)
                .hasMessageContaining("never overwritten");
        assertThat(apps.warnings()).singleElement().asString().contains(Armour.class.getName(), "a replay will refuse");
        assertThat(folder.toFile().list()).containsExactly("run.log");
        App other = apps.build(village());
        try (Replay replay = Replay.open(other, log())) {
            assertIllegalArgument(replay::nextFrame, "does not declare", Armour.class.getName());
            assertThat(frameOf(other)).isZero();
        }
    }

    private static Plugin inFrame(long frame, Consumer<Commands> deed) {
        return app -> app.addPlugin(village()).addSystem(Stage.LAST, "deed", system -> {
            Commands commands = system.commands();
            ReadResource<Time> time = system.readResource(Time.class);
            return () -> {
                if (time.get().frame() == frame) {
                    deed.accept(commands);
                }
            };
        });
    }

    @EachThreadCount
    void anAppThatClosesOrFailsWhereTheRecordedOneDidNotDiffers(Apps apps) throws IOException {
        record(apps, inFrame(3, commands -> {}), app -> Village.run(app, 10));

        try (Replay replay = Replay.open(apps.build(inFrame(3, Commands::closeApp)), log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay.firstDifferentFrame()).hasValue(3);
        }
        try (Replay replay = Replay.open(
                apps.build(inFrame(4, commands -> commands.run(world -> world.resource(Armour.class)))), log())) {
            assertThat(failureOf(replay::runToEnd).frame()).isEqualTo(4);
            assertThat(replay.firstDifferentFrame()).hasValue(4);
        }
    }

    @EachThreadCount
    void theFramesAfterTheLastPeriodAreCheckedWhenTheDriverClosesTheLog(Apps apps) throws IOException {
        App app = apps.build(inFrame(7, commands -> {}));
        try (Recording recording = Recording.start(app, log(), 5)) {
            Village.run(app, 9);
            assertThat(recording.gaps()).isEmpty();
        }
        assertReplaysTo(app, apps.build(inFrame(7, commands -> {})));

        try (Replay replay = Replay.open(apps.build(inFrame(7, commands -> commands.spawn(new Enemy()))), log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay.lastAgreedFrame()).isEqualTo(5);
            assertThat(replay.firstDifferentFrame()).hasValue(9);
        }
    }

    @EachThreadCount
    void aDifferentMessageIsADifference(Apps apps) throws IOException {
        IntFunction<Plugin> writing = number -> app -> app.addSystem(UPDATE, "write", system -> {
            MessageWriter<Ping> pings = system.writeMessages(Ping.class);
            return () -> pings.write(new Ping(number));
        });
        record(apps, writing.apply(1), App::update);

        try (Replay replay = Replay.open(apps.build(writing.apply(2)), log())) {
            assertThat(replay.runToEnd()).isFalse();
        }
    }

    @EachThreadCount
    void aCheckpointFindsItsOwnMomentAfterARollbackAndAfterTheClosing(Apps apps) throws IOException {
        List<Snapshot> checkpoints = new ArrayList<>();
        App recorded = record(apps, village(), app -> {
            Snapshot start = Snapshot.take(app);
            Village.run(app, 6);
            start.restoreInto(app);
            app.inbox().send(new Ping(1));
            Village.run(app, 3);
            checkpoints.add(Snapshot.take(app));
            Village.run(app, 3);
            app.inbox().send(new Ping(2));
            app.close();
            checkpoints.add(Snapshot.take(app));
        });

        for (Snapshot checkpoint : checkpoints) {
            App other = apps.build(village());
            try (Replay replay = Replay.open(other, log(), checkpoint)) {
                assertThat(replay.runToEnd()).as("%s", replay).isTrue();
            }
            assertThat(stateOf(other)).isEqualTo(stateOf(recorded));
        }
        App stranger = apps.build(Village.plugin(2));
        Village.run(stranger, 3);
        assertIllegalArgument(
                () -> Replay.open(apps.build(village()), log(), Snapshot.take(stranger)), "no such moment");
    }

    @EachThreadCount
    void anAppThatClosesItselfInStartupIsReplayed(Apps apps) throws IOException {
        Plugin parts =
                app -> app.addPlugin(village()).addSystem(Stage.STARTUP, "quit", Systems.recording(Commands::closeApp));

        assertReplaysTo(record(apps, parts, App::update), apps.build(parts));
    }

    @EachThreadCount
    void aLogCanStartWhileAnotherThreadsCloseIsWaiting(Apps apps) throws IOException {
        App app = apps.build(village());
        ServerLoop.of(app, Duration.ofMillis(1))
                .afterEachFrame(() -> {
                    Waits.onAnotherThread(app::close);
                    app.inbox().send(new Ping(1));
                    Assertions.assertDoesNotThrow(() -> Recording.start(app, log()));
                })
                .run();

        assertReplaysTo(app, apps.build(village()));
    }

    @EachThreadCount
    void theFramesBeforeARestoreAreCheckedWhateverThePeriod(Apps apps) throws IOException {
        App recorded = apps.build(village());
        try (Recording recording = Recording.start(recorded, log(), 10)) {
            Village.run(recorded, 5);
            Snapshot.take(recorded).restoreInto(recorded);
            assertThat(recording.gaps()).isEmpty();
        }

        try (Replay replay = Replay.open(apps.build(inFrame(2, Commands::spawn)), log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay.firstDifferentFrame()).hasValue(5);
        }
    }

    @EachThreadCount
    void aCheckpointOfStartupAloneFindsItsMoment(Apps apps) throws IOException {
        Plugin parts =
                app -> app.addPlugin(village()).addSystem(Stage.STARTUP, "founder", Systems.recording(Commands::spawn));
        List<Snapshot> checkpoints = new ArrayList<>();
        App recorded = record(apps, parts, app -> {
            app.start();
            checkpoints.add(Snapshot.take(app));
            Village.run(app, 3);
        });

        assertReplaysFrom(checkpoints.get(0), recorded, apps.build(parts));
        assertReplaysTo(recorded, apps.build(parts));
    }

    @EachThreadCount
    void aCheckpointWithNoChecksumIsNeverTakenForOneOfAnotherTimeline(Apps apps) throws IOException {
        App recorded = apps.build(village());
        List<Snapshot> ofFrame = new ArrayList<>(List.of(Snapshot.take(recorded)));
        try (Recording recording = Recording.start(recorded, log(), 4)) {
            Village.run(recorded, 6);
            ofFrame.get(0).restoreInto(recorded);
            recorded.inbox().send(new Ping(1));
            for (int frame = 1; frame <= 9; frame++) {
                Village.run(recorded, 1);
                ofFrame.add(Snapshot.take(recorded));
            }
            assertThat(recording.gaps()).isEmpty();
        }

        assertIllegalArgument(
                () -> Replay.open(apps.build(village()), log(), ofFrame.get(5)), "frame 5", "more than once");
        for (int frame : List.of(4, 6, 7, 9)) {
            assertReplaysFrom(ofFrame.get(frame), recorded, apps.build(village()));
        }
    }

    private void assertReplaysFrom(Snapshot checkpoint, App recorded, App other) throws IOException {
        try (Replay replay = Replay.open(other, log(), checkpoint)) {
            assertThat(replay.runToEnd()).as("%s", replay).isTrue();
        }
        assertThat(stateOf(other)).isEqualTo(stateOf(recorded));
    }

    @EachThreadCount
    void aRequestForAStateThroughTheInboxIsLogged(Apps apps) throws IOException {
        Plugin seasons = States.startingIn(Village.Season.WINTER);
        Village.Season next = Village.Season.SUMMER;
        App app = apps.build(seasons);
        try (Recording recording = Recording.start(app, log())) {
            app.update();
            app.inbox().submit(commands -> States.request(commands, next));
            app.update();
            assertThat(recording.gaps()).isEmpty();
        }
        App other = apps.build(seasons);

        try (Replay replay = Replay.open(other, log())) {
            assertThat(replay.runToEnd()).isTrue();
        }

        assertThat(other.world().resource(Village.Season.class)).isEqualTo(next).isNotEqualTo(Village.Season.WINTER);
    }
}
