package dev.heddle.replication;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Reads what a {@link ByteWriter} wrote. It never allocates more than the bytes that are left. */
final class ByteReader {
    private final byte[] bytes;
    private final int end;
    private int next;

    ByteReader(byte[] bytes, int end) {
        this.bytes = bytes;
        this.end = end;
    }

    static long checksumOf(byte[] bytes, int length) {
        CRC32C sum = new CRC32C();
        sum.update(bytes, 0, length);
        return sum.getValue();
    }

    long fixed(int length) throws BadMessageException {
        if (length > end - next) {
            throw BadMessageException.damaged("it ends too early");
        }
        long bits = 0;
        for (int left = length; left > 0; left--) {
            bits = bits << 8 | (bytes[next++] & 0xFF);
        }
        return bits;
    }

    long unsigned() throws BadMessageException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            long part = fixed(1);
            value |= (part & 0x7F) << shift;
            if (part < 0x80) {
                return value;
            }
        }
        throw BadMessageException.damaged("a number has no end");
    }

    long upTo(long most) throws BadMessageException {
        long value = unsigned();
        if (value < 0 || value > most) {
            throw BadMessageException.damaged(
                    "it has the number " + Long.toUnsignedString(value) + " where " + most + " is the most");
        }
        return value;
    }

    /** The number of some items, each of which takes at least a byte. */
    int count() throws BadMessageException {
        return (int) upTo(end - next - 1L);
    }

    long signed() throws BadMessageException {
        long value = unsigned();
        return value >>> 1 ^ -(value & 1);
    }

    byte[] block() throws BadMessageException {
        int length = count();
        if (length > end - next) {
            throw BadMessageException.damaged("it ends too early");
        }
        next += length;
        return Arrays.copyOfRange(bytes, next - length, next);
    }

    String text() throws BadMessageException {
        return new String(block(), StandardCharsets.UTF_8);
    }

    void requireEnd() throws BadMessageException {
        if (next < end) {
            throw BadMessageException.damaged("it has bytes to spare");
        }
    }
}
