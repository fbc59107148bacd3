package dev.heddle.internal.storage;

/** How arrays grow. */
public final class Capacity {
    private static final int SMALLEST = 4;

    private static final int LARGEST_PLAIN_TABLE = 512;

    /** With its header, an array of 4-byte values then ends 11 cache lines past a multiple of 4,096 bytes. */
    private static final int STAGGER = 852;

    private Capacity() {}

    /**
     * A table's capacity, a little under a power of two. Columns are allocated one after another, and at a power of two
     * their rows would lie almost a multiple of 4,096 bytes apart. The processor then takes loads from one for stores to
     * another, which halves a loop's speed.
     */
    static int ofTable(int rows) {
        return rows <= LARGEST_PLAIN_TABLE ? atLeast(rows) : atLeast(rows + STAGGER) - STAGGER;
    }

    /** The next power of two, or the size itself where that would overflow. */
    public static int atLeast(int size) {
        return Math.max(Math.max(SMALLEST, size), Integer.highestOneBit(size - 1) << 1);
    }
}
