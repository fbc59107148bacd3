package dev.heddle.internal.persist.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * After the header a file is blocks, each of one or more chunks: a length, its checksum, a payload and its checksum.
 * Each checksum covers the one before it, so a chunk that is lost, repeated or moved shows too.
 */
final class Chunks {
    static final int MAX_PAYLOAD = 1 << 16;
    static final int FIRST_PAYLOAD = 1 << 8;
    static final int HEAD = 2 * Integer.BYTES;
    static final int TAIL = Integer.BYTES;

    /** Set in the length of a block's last chunk. */
    static final int LAST = 1 << 31;

    private Chunks() {}

    /** Buffers start small and grow, so that one short value does not pay for a whole chunk. */
    static ByteBuffer newBuffer(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }

    static int checksum(int previous, byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            crc.update(previous >>> shift);
        }
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }
}
