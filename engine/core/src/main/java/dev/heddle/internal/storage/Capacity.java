package dev.heddle.internal.storage;

/** How arrays grow. */
public final class Capacity {
    private static final int SMALLEST = 4;

    private static final int LARGEST_PLAIN_TABLE = 512;

    /** Larger tables grow by a quarter at most, since their spare rows would cost as much as their entities. */
    private static final int LARGEST_DOUBLING_TABLE = 1 << 17;

    /** With its header, an array of 4-byte values then ends 11 cache lines past a multiple of 4,096 bytes. */
    private static final int STAGGER = 852;

    private Capacity() {}

    /**
     * A table's capacity, a little under a round number. Columns are allocated one after another, and at a round number
     * their rows would lie almost a multiple of 4,096 bytes apart. The processor then takes loads from one for stores
     * to another, which halves a loop's speed.
     */
    public static int ofTable(int rows) {
        if (rows <= LARGEST_PLAIN_TABLE) {
            return atLeast(rows);
        }
        int doubled = atLeast(rows + STAGGER);
        int step = doubled <= LARGEST_DOUBLING_TABLE ? doubled : doubled / 8;
        return (rows + STAGGER + step - 1) / step * step - STAGGER;
    }

    /** The next power of two, or the size itself where that would overflow. */
    public static int atLeast(int size) {
        return Math.max(Math.max(SMALLEST, size), Integer.highestOneBit(size - 1) << 1);
    }
}
