package dev.heddle.internal.persist.format;

import dev.heddle.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Gives out the payload of {@link Chunks} once it is verified. It never reads beyond the chunk that is needed. */
final class ChunkReader {
    private final InputStream in;
    private final ByteBuffer head = Chunks.newBuffer(Chunks.HEAD);
    private ByteBuffer payload = Chunks.newBuffer(Chunks.FIRST_PAYLOAD).limit(0);
    private long offset = Header.BYTES;
    private long blockStart = Header.BYTES;
    private int checksum;
    private boolean inLastChunk;
    private boolean brokeOff;

    /** The header has been read. */
    ChunkReader(InputStream in) {
        this.in = in;
    }

    /** A buffer with up to eight bytes as asked for, and perhaps more, all of the present block. */
    ByteBuffer need(int bytes) throws IOException {
        while (payload.remaining() < bytes) {
            Damaged.require(!inLastChunk, "a block ends before its contents do");
            readChunk();
        }
        return payload;
    }

    void endBlock() throws Damaged {
        Damaged.require(inLastChunk && !payload.hasRemaining(), "a block goes on after its contents");
        inLastChunk = false;
        blockStart = offset;
    }

    /** After a failure, whether any byte had come since the last whole block. */
    boolean isInBlock() {
        return offset > blockStart;
    }

    /**
     * After a failure, whether the input ended there, or had a bad checksum and then at most zeros. It reads on to
     * tell.
     */
    boolean isTorn() throws IOException {
        if (!brokeOff) {
            return false;
        }
        byte[] rest = new byte[Chunks.MAX_PAYLOAD];
        for (int count = in.read(rest); count >= 0; count = in.read(rest)) {
            for (int index = 0; index < count; index++) {
                if (rest[index] != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void readChunk() throws IOException {
        long start = offset;
        readChecked(head, 0, Integer.BYTES, start);
        int length = head.getInt(0) & ~Chunks.LAST;
        Damaged.require(length > 0 && length <= Chunks.MAX_PAYLOAD, "a chunk has an impossible length");
        // The chunk before may have left the start of a number unfinished.
        int kept = payload.compact().position();
        if (payload.capacity() < kept + length + Chunks.TAIL) {
            payload = Chunks.newBuffer(Long.BYTES + length + Chunks.TAIL).put(payload.flip());
        }
        readChecked(payload, kept, length, start);
        payload.position(0).limit(kept + length);
        inLastChunk = (head.getInt(0) & Chunks.LAST) != 0;
    }

    /** Reads some bytes and the checksum after them. */
    @SuppressWarnings("ByteBufferBackingArray") // Both buffers were allocated here.
    private void readChecked(ByteBuffer into, int at, int length, long chunkStart) throws IOException {
        int count = in.readNBytes(into.array(), at, length + Integer.BYTES);
        offset += count;
        if (count < length + Integer.BYTES) {
            brokeOff = true;
            throw Damaged.cutShortAt(offset);
        }
        checksum = Chunks.checksum(checksum, into.array(), at, length);
        if (checksum != into.getInt(at + length)) {
            brokeOff = true;
            throw Damaged.because("the chunk at byte " + Words.number(chunkStart) + " does not match its checksum");
        }
    }
}
