package dev.heddle.internal.persist.replay;

import dev.heddle.internal.persist.format.LogWriter;
import dev.heddle.internal.persist.image.LogBlock;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A log's stream, which a lock guards so that any thread may end it. A failure to write ends it too. */
final class LogOutput {
    private final OutputStream out;
    private final LogWriter writer;
    private final Consumer<Throwable> onFailure;
    private volatile boolean ended;
    private @Nullable Throwable failure;

    /** Takes over a log whose start has been written. The listener hears of the first failure. */
    LogOutput(OutputStream out, LogWriter writer, Consumer<Throwable> onFailure) {
        this.out = out;
        this.writer = writer;
        this.onFailure = onFailure;
    }

    boolean hasEnded() {
        return ended;
    }

    synchronized void write(LogBlock block) {
        try {
            if (!ended) {
                writer.write(block);
            }
        } catch (Throwable unwritten) {
            abandon(unwritten);
        }
    }

    /** Ends a log that can no longer be whole, in a way that both its writer and its readers are told of. */
    synchronized void abandon(Throwable cause) {
        if (ended) {
            return;
        }
        // Both are set before anything is allocated, since the cause may be a full heap.
        ended = true;
        failure = cause;
        try (out) {
            // The start of a block that never ends. Without it the log could look as if it had been closed.
            out.write(0);
        } catch (Throwable again) {
            // The first failure is the one to report.
        }
        onFailure.accept(cause);
    }

    synchronized void end() {
        if (!ended) {
            ended = true;
            try {
                out.close();
            } catch (IOException unwritten) {
                failure = unwritten;
                onFailure.accept(unwritten);
            }
        }
    }

    synchronized void endAndRequireWhole() throws IOException {
        end();
        if (failure != null) {
            throw new IOException("The input log is incomplete: " + failure, failure);
        }
    }
}
