package dev.heddle.internal.schema.hash;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.stream.IntStream;

/** Reads NIO buffers without moving them. A {@code CharBuffer} never gets here, because it is text. */
final class Buffers {
    private Buffers() {}

    /** The elements up to the limit, as bits. */
    static long[] contentsOf(Buffer buffer) {
        return IntStream.range(0, buffer.limit())
                .mapToLong(index -> bitsAt(buffer, index))
                .toArray();
    }

    private static long bitsAt(Buffer buffer, int index) {
        if (buffer instanceof FloatBuffer floats) {
            return Float.floatToIntBits(floats.get(index));
        }
        if (buffer instanceof DoubleBuffer doubles) {
            return Double.doubleToLongBits(doubles.get(index));
        }
        if (buffer instanceof LongBuffer longs) {
            return longs.get(index);
        }
        if (buffer instanceof IntBuffer ints) {
            return ints.get(index);
        }
        return buffer instanceof ShortBuffer shorts ? shorts.get(index) : ((ByteBuffer) buffer).get(index);
    }
}
