package dev.heddle.internal.persist.format;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Cuts what is written into {@link Chunks}, each of which goes out in one write. */
final class ChunkWriter {
    private final ByteBuffer chunk =
            ByteBuffer.allocate(Chunks.HEAD + Chunks.MAX_PAYLOAD + Chunks.TAIL).order(ByteOrder.LITTLE_ENDIAN);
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
        if (chunk.remaining() < bytes) {
            send(0);
        }
        return chunk;
    }

    void endBlock() throws IOException {
        send(Chunks.LAST);
    }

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
        chunk.position(Chunks.HEAD).limit(Chunks.HEAD + Chunks.MAX_PAYLOAD);
    }
}
