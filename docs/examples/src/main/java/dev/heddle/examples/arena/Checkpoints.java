package dev.heddle.examples.arena;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Keeps an app in one file. Only one write is ever under way, and no snapshot is taken until it has ended. So an older
 * one never replaces a newer, and a slow disk makes checkpoints rarer instead of piling them up. One thread at a time
 * may use it.
 */
final class Checkpoints implements AutoCloseable {
    static final int TICKS_BETWEEN = 60;

    private final App app;
    private final Path file;
    private final FileChannel lock;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> new Thread(task, "checkpoints"));
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(null);
    private int ticksSinceLast;

    /** Keeps other processes off the file. The system releases the lock when this one ends, however it ends. */
    Checkpoints(App app, Path file) throws IOException {
        this.app = app;
        this.file = file;
        Path lockFile = Path.of(file + ".lock").toAbsolutePath();
        try {
            Files.createDirectories(lockFile.resolveSibling(""));
            lock = FileChannel.open(lockFile, CREATE, WRITE);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
        if (lock.tryLock() == null) {
            lock.close();
            throw new IOException("Another server uses the checkpoint " + file + ". Stop it, or choose another file.");
        }
    }

    /** Restores the app from the file, if there is one. */
    void resume() throws IOException {
        if (Files.notExists(file)) {
            return;
        }
        try {
            Snapshot.readFrom(file).restoreInto(app);
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException(
                    "Cannot resume from the checkpoint " + file + ", which is left as it is. Put back a good copy,"
                            + " or move it away to start an empty arena. The cause: " + e,
                    e);
        }
    }

    /** For the loop's thread, between frames. It only copies the world; another thread waits for the disk. */
    void afterTick() {
        if (++ticksSinceLast >= TICKS_BETWEEN && writing.isDone()) {
            ticksSinceLast = 0;
            Snapshot snapshot = Snapshot.take(app);
            writing = CompletableFuture.runAsync(() -> writeOrWarn(snapshot), writer);
        }
    }

    /** Saves and waits, while no loop runs. */
    void saveNow() throws IOException {
        writing.join();
        try {
            Snapshot.take(app).writeTo(file);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    @Override
    public void close() throws IOException {
        writing.join();
        writer.shutdown();
        lock.close();
    }

    /** The game goes on without its disk: the last good checkpoint stays, and the next write may succeed. */
    private void writeOrWarn(Snapshot snapshot) {
        try {
            snapshot.writeTo(file);
        } catch (IOException | RuntimeException e) {
            System.getLogger("arena")
                    .log(System.Logger.Level.WARNING, cannotWrite(e).getMessage());
        }
    }

    private IOException cannotWrite(Exception cause) {
        return new IOException(
                "Cannot write the checkpoint " + file + ". Its folder must be writable and have room. The cause: "
                        + cause,
                cause);
    }
}
