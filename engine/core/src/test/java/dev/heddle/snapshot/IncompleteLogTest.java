package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.replay.InputRecorder;
import dev.heddle.internal.world.WorldState;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.EachThreadCount;
import dev.heddle.support.Village;
import dev.heddle.support.Waits;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.io.TempDir;

/** A log is whole or its writer says so, and a replay claims only the agreement that it has seen. */
class IncompleteLogTest {
    private record Blob() {}

    /** While it is set, saving a {@link Blob} needs more memory than there is. */
    private final AtomicBoolean heapIsFull = new AtomicBoolean();

    private final Plugin parts = app -> app.addResource(new Blob())
            .addObserver(Blob.class, "blob", system -> blob -> {})
            .snapshotRules(rules -> rules.addCodec(Blob.class, Integer.class, blob -> allocate(), saved -> new Blob()));

    @TempDir
    Path folder;

    private Path log() {
        return folder.resolve("run.log");
    }

    private int allocate() {
        if (heapIsFull.get()) {
            throw new OutOfMemoryError("Java heap space");
        }
        return 0;
    }

    private void whileTheHeapIsFull(Runnable work) {
        heapIsFull.set(true);
        work.run();
        heapIsFull.set(false);
    }

    private void assertReplay(Apps apps, boolean agrees, String... said) throws IOException {
        try (Replay replay = Replay.open(apps.build(parts), log())) {
            assertThat(replay.runToEnd()).as("%s", replay).isEqualTo(agrees);
            assertThat(replay.firstDifferentFrame()).isEmpty();
            assertThat(replay).asString().contains(said);
        }
    }

    @EachThreadCount
    void anErrorInAChecksumOrASendIsAGapAndTheFrameIsStillLogged(Apps apps) throws IOException {
        App app = apps.build(parts);
        try (Recording recording = Recording.start(app, log())) {
            app.inbox().send(new Blob());
            whileTheHeapIsFull(app::update);
            app.update();
            assertThat(recording.gaps()).hasSize(2).allMatch(gap -> gap.contains("OutOfMemoryError"));
        }

        assertReplay(apps, true, "up to frame 2", "an event could not be logged", "the checksum could not be logged");
    }

    @EachThreadCount
    void anErrorInACallIsAGapThatExplainsTheDifference(Apps apps) throws IOException {
        App app = apps.build(parts);
        try (Recording recording = Recording.start(app, log())) {
            var unused = app.inbox().call(world -> {
                throw new StackOverflowError();
            });
            assertThat(failureOf(app::update)).hasCauseInstanceOf(StackOverflowError.class);
            assertThat(recording.gaps()).singleElement().asString().contains("a call", "StackOverflowError");
        }

        try (Replay replay = Replay.open(apps.build(parts), log())) {
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay).asString().contains("differs from the log in frame 1", "StackOverflowError");
        }
    }

    @EachThreadCount
    void anErrorInWritingABlockEndsTheLogAsCutShort(Apps apps) throws IOException {
        App app = apps.build(parts);
        OutputStream disk = new FilterOutputStream(Files.newOutputStream(log())) {
            @Override
            public void write(byte[] bytes, int from, int count) throws IOException {
                out.write(bytes, from + allocate(), count);
            }
        };
        Engine engine = Engine.of(app.world());
        InputRecorder recorder = engine.betweenFrames.attach(
                "Recording",
                () -> assertDoesNotThrow(() -> new InputRecorder(
                        engine, new AppImages(engine).takeLocked().image(), disk, 2)));
        Village.run(app, 2);
        whileTheHeapIsFull(app::update);
        Village.run(app, 2);

        assertThat(recorder.gaps()).singleElement().asString().contains("before frame 3", "OutOfMemoryError");
        assertThatThrownBy(recorder::close).isInstanceOf(IOException.class).hasMessageContaining("OutOfMemoryError");
        assertReplay(apps, true, "reached frame 2", "cut short");
    }

    @EachThreadCount
    void aRestoreThatCannotBeLoggedEndsTheLog(Apps apps) throws IOException {
        App app = apps.build(parts);
        Snapshot start = Snapshot.take(app);
        Recording recording = Recording.start(app, log());
        Village.run(app, 2);
        whileTheHeapIsFull(() -> start.restoreInto(app));
        Village.run(app, 3);

        assertThatThrownBy(recording::close).isInstanceOf(IOException.class).hasMessageContaining("OutOfMemoryError");
        assertReplay(apps, true, "reached frame 2", "cut short");
    }

    @EachThreadCount
    void aLogWithNoFrameDoesNotAgree(Apps apps) throws IOException {
        Recording.start(apps.build(parts), log()).close();

        assertReplay(apps, false, "has compared nothing");
    }

    @EachThreadCount
    void aLogWhoseChecksumsAreAllGapsDoesNotAgree(Apps apps) throws IOException {
        App app = apps.build(parts);
        Recording recording = Recording.start(app, log());
        whileTheHeapIsFull(() -> Village.run(app, 3));
        recording.close();

        assertReplay(apps, false, "has compared nothing", "No checksum covers 3 frames");
    }

    @EachThreadCount
    void aReplayWithNoRoomForItsOwnChecksumsNeitherAgreesNorDiffers(Apps apps) throws IOException {
        App app = apps.build(parts);
        Recording recording = Recording.start(app, log());
        app.update();
        recording.close();

        try (Replay replay = Replay.open(apps.build(parts), log())) {
            heapIsFull.set(true);
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay.firstDifferentFrame()).isEmpty();
            assertThat(replay).asString().contains("has compared nothing", "OutOfMemoryError");
        }
    }

    @EachThreadCount
    void framesAfterTheLastChecksumDoNotAgree(Apps apps) throws IOException {
        App app = apps.build(parts);
        Recording recording = Recording.start(app, log(), 4);
        Village.run(app, 6);
        Waits.onAnotherThread(() -> assertDoesNotThrow(recording::close));

        assertReplay(apps, false, "up to frame 4", "No checksum covers 2 frames");
    }

    @EachThreadCount
    void framesThatARestoreLeftUncomparedDoNotAgree(Apps apps) throws IOException {
        App app = apps.build(parts);
        Snapshot start = Snapshot.take(app);
        Recording recording = Recording.start(app, log(), 4);
        Village.run(app, 3);
        app.world().spawn();
        start.restoreInto(app);
        Village.run(app, 4);
        recording.close();

        assertReplay(apps, false, "No checksum covers 3 frames");
    }

    @EachThreadCount
    void aReplayWhoseAppIsClosedHalfWayDoesNotAgree(Apps apps) throws IOException {
        App app = apps.build(parts);
        Recording recording = Recording.start(app, log());
        Village.run(app, 3);
        recording.close();

        App other = apps.build(parts);
        try (Replay replay = Replay.open(other, log())) {
            assertThat(replay.nextFrame()).isTrue();
            other.close();
            assertThat(replay.runToEnd()).isFalse();
            assertThat(replay).asString().contains("closed before the end of the log");
        }
    }

    @EachThreadCount
    void aRestoreThatDoesNotFitIsNotSkippedByAskingAgain(Apps apps) throws IOException {
        App stranger = apps.build(parts);
        stranger.world().spawn(new Enemy());
        App app = apps.build(parts);
        Recording recording = Recording.start(app, log());
        app.update();
        Snapshot.take(stranger).restoreInto(app);
        recording.close();

        try (Replay replay = Replay.open(apps.build(parts), log())) {
            assertIllegalArgument(replay::runToEnd, "Enemy");
            assertIllegalArgument(replay::runToEnd, "Enemy");
        }
    }

    @EachThreadCount
    void aStartThatFailsLeavesNoFileToBlockTheNext(Apps apps) throws IOException {
        App app = apps.build(parts);
        // The writer refuses a negative counter once it has written the header, as a full disk would.
        WorldState.of(app.world()).applier.setSkippedCommands(-1);
        assertThatThrownBy(() -> Recording.start(app, log())).isInstanceOf(IOException.class);
        assertThat(log()).doesNotExist();

        WorldState.of(app.world()).applier.setSkippedCommands(0);
        Recording recording = Recording.start(app, log());
        app.update();
        recording.close();
        assertReplay(apps, true, "up to frame 1");
    }
}
