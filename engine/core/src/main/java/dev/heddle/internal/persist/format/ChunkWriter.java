package dev.heddle.internal.persist.format;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Cuts what is written into {@link Chunks}, each of which goes out in one write. */
final class ChunkWriter {
    private ByteBuffer chunk = Chunks.newBuffer(Chunks.HEAD + Chunks.FIRST_PAYLOAD + Chunks.TAIL);
    private OutputStream out;
    private int checksum;

    ChunkWriter(OutputStream out) {
        this.out = out;
        clear();
    }

    /** Between blocks, chooses where the next go. */
    void sendTo(OutputStream target) {
        out = target;
    }

    /** A buffer with room for some bytes or more, of which the caller must put at least one. */
    ByteBuffer room(int bytes) throws IOException {
        if (chunk.remaining() >= bytes) {
            return chunk;
        }
        int payload = chunk.limit() - Chunks.HEAD;
        if (payload == Chunks.MAX_PAYLOAD) {
            send(0);
        } else {
            int limit = Chunks.HEAD + Math.min(Chunks.MAX_PAYLOAD, 4 * payload);
            chunk = Chunks.newBuffer(limit + Chunks.TAIL).put(chunk.flip()).limit(limit);
        }
        return chunk;
    }

    void endBlock() throws IOException {
        send(Chunks.LAST);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is on the heap, and starts where its array does.
    private void send(int flag) throws IOException {
        int length = chunk.position() - Chunks.HEAD;
        chunk.limit(chunk.capacity()).putInt(0, length | flag);
        checksum = Chunks.checksum(checksum, chunk.array(), 0, Integer.BYTES);
        chunk.putInt(Integer.BYTES, checksum);
        checksum = Chunks.checksum(checksum, chunk.array(), Chunks.HEAD, length);
        chunk.putInt(checksum);
        out.write(chunk.array(), 0, chunk.position());
        clear();
    }

    private void clear() {
        chunk.position(Chunks.HEAD).limit(chunk.capacity() - Chunks.TAIL);
    }
}
