package dev.heddle.internal.schema.hash;

/**
 * {@link Hashes} for the first rows of an array at once. One value's hash is a chain in which each step waits for the
 * last, but different rows do not wait for each other. Each loop does half of a mix, which is small enough for the JIT
 * compiler to use vector instructions.
 */
public final class RowHashes {
    /** So many rows are hashed together, which keeps their hashes in the processor's nearest cache. */
    public static final int BLOCK = 1024;

    private RowHashes() {}

    /** Sets each hash to {@code Hashes.then(start, values[row])}. The two arrays may be one. */
    public static void start(long[] hashes, long start, long[] values, int rows) {
        addAndMix(hashes, values, Hashes.mix(start + Hashes.GAMMA), rows);
    }

    /** Sets each hash to {@code Hashes.then(hashes[row], values[row])}. */
    public static void then(long[] hashes, long[] values, int rows) {
        addAndMix(hashes, hashes, Hashes.GAMMA, rows);
        for (int row = 0; row < rows; row++) {
            hashes[row] = Hashes.beginMix(hashes[row] + values[row]);
        }
        endMix(hashes, rows);
    }

    public static void mix(long[] hashes, int rows) {
        addAndMix(hashes, hashes, 0, rows);
    }

    /** Sets the hashes of the flagged rows to 0, which is that of null. */
    public static void clearNulls(long[] hashes, boolean[] nulls, int from, int rows) {
        for (int row = 0; row < rows; row++) {
            if (nulls[from + row]) {
                hashes[row] = 0;
            }
        }
    }

    public static long sum(long[] hashes, int rows) {
        long sum = 0;
        for (int row = 0; row < rows; row++) {
            sum += hashes[row];
        }
        return sum;
    }

    /** Sets each value to an offset plus {@link Hashes#bitsAt} of its row, in a stretch of a primitive array. */
    public static void bits(long[] values, long offset, Object array, int from, int rows) {
        if (array instanceof float[] floats) {
            for (int row = 0; row < rows; row++) {
                values[row] = offset + Float.floatToIntBits(floats[from + row]);
            }
        } else if (array instanceof int[] ints) {
            for (int row = 0; row < rows; row++) {
                values[row] = offset + ints[from + row];
            }
        } else {
            for (int row = 0; row < rows; row++) {
                values[row] = offset + Hashes.bitsAt(array, from + row);
            }
        }
    }

    private static void addAndMix(long[] hashes, long[] values, long addend, int rows) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = Hashes.beginMix(values[row] + addend);
        }
        endMix(hashes, rows);
    }

    private static void endMix(long[] hashes, int rows) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = Hashes.endMix(hashes[row]);
        }
    }
}
