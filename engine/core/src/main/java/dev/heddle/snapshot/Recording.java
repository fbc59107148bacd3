package dev.heddle.snapshot;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.App;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.persist.CapturedImage;
import dev.heddle.internal.persist.replay.InputRecorder;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Logs all that comes into an app, for a {@link Replay}: a snapshot, and then each frame's delta, steps, events and
 * submitted commands, what each {@link dev.heddle.External} gave, the host's speed, pause and switches, the outcomes of
 * background tasks, any restore, and checksums.
 *
 * <p>Each frame is handed to the operating system as it ends, also one that fails, so a killed process loses only the
 * frame that it was in. Nothing that goes wrong with the log disturbs the app. Any thread may use it.
 */
public final class Recording implements Closeable {
    private final InputRecorder recorder;

    private Recording(InputRecorder recorder) {
        this.recorder = recorder;
    }

    /**
     * Like {@link #start(App, Path, int)} with a checksum in every frame, so that a replay can name the very first that
     * differs. It works, and throws, as that method does.
     */
    public static Recording start(App app, Path file) throws IOException {
        return start(app, file, 1);
    }

    /**
     * Starts a new log, wherever {@link Snapshot#take} works. It ends when it or the app is closed. If this throws, it
     * leaves no file of its own behind.
     *
     * @param checksumPeriod the number of frames from one checksum to the next. Each costs a copy and a hash of the
     *     world.
     * @throws IOException if the file exists, since it may be the log of a crash, or cannot be written
     * @throws IllegalArgumentException if the period is below 1
     * @throws IllegalStateException as {@link Snapshot#take} does, or if the app is closed, or being recorded or
     *     replayed
     */
    public static Recording start(App app, Path file, int checksumPeriod) throws IOException {
        requireNonNull(file, "The file is null.");
        return start(app, checksumPeriod, recorder -> {
            createNew(file);
            OutputStream out = null;
            try {
                out = open(file);
                return recorder.writingTo(out);
            } catch (Throwable unwritten) {
                // What a failed start has written holds nothing to replay, and would make the next attempt fail too.
                Closeable deletion = () -> Files.deleteIfExists(file);
                OutputStream opened = out;
                try (deletion;
                        opened) {
                    throw unwritten;
                }
            }
        });
    }

    /**
     * Like {@link #start(App, Path, int)}, into a stream. The driving thread writes and flushes it as each frame ends,
     * so a stream that blocks holds up the app. The recording closes it as it ends, but not if this method throws.
     */
    public static Recording start(App app, OutputStream out, int checksumPeriod) throws IOException {
        requireNonNull(out, "The stream is null.");
        return start(app, checksumPeriod, recorder -> recorder.writingTo(out));
    }

    private interface RecorderMaker {
        InputRecorder writingTo(OutputStream out) throws IOException;
    }

    /** It is opened only once the app has been found fit to record. */
    private interface Destination {
        InputRecorder open(RecorderMaker maker) throws IOException;
    }

    private static Recording start(App app, int checksumPeriod, Destination destination) throws IOException {
        if (checksumPeriod < 1) {
            throw new IllegalArgumentException("The checksum period is " + checksumPeriod + "; give 1 or more frames.");
        }
        Engine engine = Engine.of(app.world());
        try {
            return new Recording(engine.betweenFrames.attach(
                    "Starting a recording", () -> create(engine, checksumPeriod, destination)));
        } catch (UncheckedIOException unwritten) {
            throw unwritten.getCause();
        }
    }

    private static InputRecorder create(Engine engine, int checksumPeriod, Destination destination) {
        CapturedImage start = new AppImages(engine).takeLocked();
        try {
            return destination.open(out -> {
                InputRecorder recorder = new InputRecorder(engine, start.image(), out, checksumPeriod);
                new Snapshot(start).warnOfUndeclaredTypes();
                return recorder;
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void createNew(Path file) throws IOException {
        try {
            Files.createFile(file);
        } catch (FileAlreadyExistsException exists) {
            throw new FileAlreadyExistsException(
                    file.toString(), null, "a log is never overwritten. Move it away, or give another name");
        }
    }

    /** Not a channel's stream, which an interrupt of the driver would close. */
    private static OutputStream open(Path file) throws IOException {
        return file.getFileSystem().equals(FileSystems.getDefault())
                ? new FileOutputStream(file.toFile())
                : Files.newOutputStream(file);
    }

    /**
     * A sentence for each of the first hundred things that could not be logged: a call or direct access that changed
     * the world, a {@code run} command that was submitted, a value that cannot be saved, or an {@link Error} in a call
     * or a checksum. Each is also in the log, and they are logged as warnings ever more rarely. Any thread may ask.
     */
    public List<String> gaps() {
        return recorder.gaps();
    }

    /**
     * Ends the log with the last frame that has ended. Any thread may call it, any number of times. The thread that
     * drives also adds a checksum, if that frame had none.
     *
     * @throws IOException if some of the log could not be written
     */
    @Override
    public void close() throws IOException {
        recorder.close();
    }
}
