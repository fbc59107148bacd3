package dev.heddle.internal.persist.format;

import dev.heddle.internal.persist.image.LogBlock;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Appends blocks to an input log, for one thread at a time. It never closes the stream. */
public final class LogWriter {
    private final OutputStream out;
    private final Encoder encoder;
    private boolean unfinished;

    /** Writes the header. */
    public LogWriter(OutputStream out) throws IOException {
        this.out = out;
        encoder = new Encoder(Header.LOG, out);
        out.flush();
    }

    /**
     * Writes a block and flushes. A frame goes out in one write, and a state chunk by chunk. After a failure it writes
     * no more, so that the log reads as cut short and not as damaged.
     */
    public void write(LogBlock block) throws IOException {
        if (unfinished) {
            throw new IOException("An earlier write to this log failed, so nothing can follow it. Start a new log.");
        }
        unfinished = true;
        if (block instanceof LogBlock.State state) {
            ImageCheck.requireReadable(state.image());
            encode(block, out);
        } else {
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            encode(block, whole);
            whole.writeTo(out);
        }
        out.flush();
        unfinished = false;
    }

    private void encode(LogBlock block, OutputStream target) throws IOException {
        encoder.sendTo(target);
        new BlockWriter(encoder).logBlock(block);
        encoder.endBlock();
    }
}
