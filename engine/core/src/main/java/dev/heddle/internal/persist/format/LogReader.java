package dev.heddle.internal.persist.format;

import dev.heddle.internal.persist.image.LogBlock;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads an input log block by block, for one thread at a time. It neither buffers nor closes the stream. */
public final class LogReader {
    private final Decoder decoder;
    private final int version;
    private boolean ended;
    private @Nullable IOException failure;

    /**
     * Reads the header.
     *
     * @throws Damaged if it is not the whole header of a log that this version can read
     */
    public LogReader(InputStream in) throws IOException {
        version = Header.LOG.read(in);
        decoder = new Decoder(in);
    }

    /** The format version that the log was written in. An earlier one lacks the kinds of input that came later. */
    public int version() {
        return version;
    }

    /**
     * The next block, or null at the end, and at a last block that is torn.
     *
     * @throws Damaged if a block is damaged and more than zeros follow, or if its checksums are right and its contents
     *     are not
     */
    public @Nullable LogBlock next() throws IOException {
        if (failure != null) {
            throw failure;
        }
        try {
            return ended ? null : read();
        } catch (IOException thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private @Nullable LogBlock read() throws IOException {
        try {
            LogBlock block = new BlockReader(decoder).logBlock();
            decoder.endBlock();
            return block;
        } catch (Damaged damage) {
            if (!decoder.isTorn()) {
                throw damage;
            }
            ended = true;
            return null;
        }
    }

    /** Whether {@link #next} has met a torn block, or a tail of zeros, in place of a clean end. */
    public boolean wasCutShort() {
        return ended && decoder.isInBlock();
    }
}
