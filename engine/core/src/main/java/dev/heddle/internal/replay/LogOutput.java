package dev.heddle.internal.replay;

import dev.heddle.internal.format.LogWriter;
import dev.heddle.internal.snapshot.image.Image;
import dev.heddle.internal.snapshot.image.LogBlock;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A log's stream, which a lock guards so that any thread may end it. A failure to write ends it too. */
final class LogOutput {
    private final OutputStream out;
    private final LogWriter writer;
    private final Consumer<IOException> onFailure;
    private volatile boolean ended;
    private @Nullable IOException failure;

    /** Writes the start of the log. The listener hears of the first failure after that. */
    LogOutput(OutputStream out, Image start, Consumer<IOException> onFailure) throws IOException {
        this.out = out;
        this.onFailure = onFailure;
        writer = new LogWriter(out);
        writer.write(new LogBlock.State(start));
    }

    boolean hasEnded() {
        return ended;
    }

    synchronized void write(LogBlock block) {
        try {
            if (!ended) {
                writer.write(block);
            }
        } catch (IOException unwritten) {
            fail(unwritten);
        }
    }

    synchronized void end() {
        if (!ended) {
            ended = true;
            try {
                out.close();
            } catch (IOException unwritten) {
                fail(unwritten);
            }
        }
    }

    synchronized void endAndRequireWhole() throws IOException {
        end();
        if (failure != null) {
            throw new IOException("The input log is incomplete: " + failure.getMessage(), failure);
        }
    }

    private void fail(IOException cause) {
        if (failure == null) {
            failure = cause;
            onFailure.accept(cause);
        }
        end();
    }
}
