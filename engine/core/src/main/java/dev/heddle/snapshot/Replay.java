package dev.heddle.snapshot;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.App;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.CapturedImage;
import dev.heddle.internal.persist.format.Damaged;
import dev.heddle.internal.persist.replay.Checkpoint;
import dev.heddle.internal.persist.replay.Replayer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Drives an app through the frames of a {@link Recording}, at any thread count, and checks that it comes to the same
 * world. The app must have the systems of the one that was recorded.
 *
 * <p>Until it is closed, it alone drives the app, and the log takes the inbox's place: other sends are discarded, but
 * for calls. It also takes the place of the sources of each {@link dev.heddle.External}. Between its frames the world
 * can be inspected. It is for one thread at a time.
 */
public final class Replay implements Closeable {
    private final Replayer replayer;
    private final String subject;

    private Replay(Replayer replayer, String subject) {
        this.replayer = replayer;
        this.subject = subject;
    }

    /**
     * Restores the snapshot with which a log begins. Any thread may call it while nothing else uses the app.
     *
     * @throws DamagedFileException if the file is no log, or is damaged
     * @throws IOException if it cannot be read
     * @throws IllegalArgumentException as {@link Snapshot#restoreInto} does
     * @throws IllegalStateException as that does, or if the app is being recorded or replayed
     */
    public static Replay open(App app, Path file) throws IOException {
        return begin(app, DamagedFileException.subjectOf(file), () -> Files.newInputStream(file), null);
    }

    /**
     * Like {@link #open(App, Path)}, from a snapshot that was taken later in the recorded run.
     *
     * @throws IllegalArgumentException also if the log has no moment that matches the snapshot, or has its frame more
     *     than once with no checksum
     */
    public static Replay open(App app, Path file, Snapshot from) throws IOException {
        return begin(app, DamagedFileException.subjectOf(file), () -> Files.newInputStream(file), from.captured);
    }

    /**
     * Like {@link #open(App, Path)}, from a stream. The replay reads ahead of the frame that it runs, and closes the
     * stream when it is closed or fails to open.
     */
    public static Replay open(App app, InputStream log) throws IOException {
        requireNonNull(log, "The stream is null.");
        return begin(app, "The stream", () -> log, null);
    }

    /**
     * Like {@link #open(App, Path, Snapshot)}, from a stream. It needs two passes, so it reads the whole stream into
     * memory, and closes it.
     */
    public static Replay open(App app, InputStream log, Snapshot from) throws IOException {
        try (log) {
            byte[] bytes = log.readAllBytes();
            return begin(app, "The stream", () -> new ByteArrayInputStream(bytes), from.captured);
        }
    }

    private interface Source {
        InputStream open() throws IOException;
    }

    private static Replay begin(App app, String subject, Source log, @Nullable CapturedImage from) throws IOException {
        Engine engine = Engine.of(app.world());
        InputStream in = new BufferedInputStream(log.open());
        Closeable opened = in;
        try {
            Replayer replayer = new Replayer(engine, in);
            opened = replayer;
            replayer.begin(from == null ? null : find(from, log));
            return new Replay(replayer, subject);
        } catch (Throwable failure) {
            opened.close();
            if (failure instanceof Damaged damaged) {
                throw new DamagedFileException(subject, damaged);
            }
            throw failure;
        }
    }

    private static Checkpoint find(CapturedImage from, Source log) throws IOException {
        try (InputStream in = new BufferedInputStream(log.open())) {
            return Checkpoint.find(from, in);
        }
    }

    /**
     * Runs the next frame, and says whether there was one and the replay still agrees. If the recorded app closed, so
     * does this one.
     *
     * @throws dev.heddle.SystemFailure if the frame stops the app. If it stopped the recorded one too, no frame counts
     *     as different.
     * @throws DamagedFileException if the log is damaged at this point
     * @throws IOException if it cannot be read
     * @throws IllegalArgumentException if the frame has a value that the app cannot build
     * @throws IllegalStateException if the replay is closed, or the app is in use or has failed
     */
    public boolean nextFrame() throws IOException {
        try {
            return replayer.nextFrame();
        } catch (Damaged damaged) {
            throw new DamagedFileException(subject, damaged);
        }
    }

    /**
     * Runs frames until the log ends or one differs, and says whether all were compared and agreed. It throws as
     * {@link #nextFrame} does.
     *
     * <p>It gives false, with no {@link #firstDifferentFrame}, if nothing was compared, if no checksum follows the last
     * frames, or if the app was closed before the log's end. {@link #toString} then says which. For a log of format
     * version 1, one checksum that agrees is enough.
     */
    public boolean runToEnd() throws IOException {
        boolean more = true;
        while (more) {
            more = nextFrame();
        }
        return replayer.progress.agrees();
    }

    /** The latest frame whose checksum agreed with the log's, or else the one that the replay began from. */
    public long lastAgreedFrame() {
        return replayer.progress.lastAgreed;
    }

    /**
     * The first frame whose checksum differed from the log's, or in which only one of the two apps failed or closed, or
     * took a value from outside.
     */
    public OptionalLong firstDifferentFrame() {
        return replayer.progress.firstDifferent;
    }

    /**
     * Whether the replay has come to an end that a crash tore off in mid-frame, or at which the writer had to give up.
     */
    public boolean wasCutShort() {
        return replayer.wasCutShort();
    }

    /** The {@linkplain Recording#gaps gaps} up to here, and the ways in which the app differs from the recorded one. */
    public List<String> gaps() {
        return replayer.gaps();
    }

    /**
     * Gives the app back, to go on from where the replay has brought it.
     *
     * @throws IOException if the log cannot be closed
     */
    @Override
    public void close() throws IOException {
        replayer.close();
    }

    /** How far the replay has come, and whether it agrees. */
    @Override
    public String toString() {
        return replayer.toString();
    }
}
