package dev.heddle.internal.schema.hash;

/** The 64-bit mixing that all digests are made of. It is not cryptographic. */
public final class Hashes {
    /** The odd constant nearest to 2^64 over the golden ratio, which SplitMix64 steps by. */
    public static final long GAMMA = 0x9E37_79B9_7F4A_7C15L;

    private Hashes() {}

    /** The finalizer of SplitMix64. */
    public static long mix(long value) {
        return endMix(beginMix(value));
    }

    static long beginMix(long value) {
        return (value ^ (value >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
    }

    static long endMix(long begun) {
        long mixed = (begun ^ (begun >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }

    /** A hash followed by one more value. Their order matters. */
    public static long then(long hash, long value) {
        return mix(mix(hash + GAMMA) + value);
    }

    public static long then(long hash, CharSequence text) {
        long result = then(hash, text.length());
        for (int index = 0; index < text.length(); index++) {
            result = then(result, text.charAt(index));
        }
        return result;
    }

    /** An element of a primitive array as a number, with all NaNs as one. */
    public static long bitsAt(Object array, int index) {
        if (array instanceof float[] floats) {
            return Float.floatToIntBits(floats[index]);
        }
        if (array instanceof double[] doubles) {
            return Double.doubleToLongBits(doubles[index]);
        }
        if (array instanceof boolean[] flags) {
            return flags[index] ? 1 : 0;
        }
        if (array instanceof long[] longs) {
            return longs[index];
        }
        if (array instanceof byte[] bytes) {
            return bytes[index];
        }
        if (array instanceof short[] shorts) {
            return shorts[index];
        }
        return array instanceof int[] ints ? ints[index] : ((char[]) array)[index];
    }
}
