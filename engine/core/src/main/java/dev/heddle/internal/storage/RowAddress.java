package dev.heddle.internal.storage;

/** An entity's table and row in one number, so that a lookup can return both without allocating. */
public final class RowAddress {
    /** The place of a dead entity. Its table is -1. */
    public static final long NOWHERE = 0;

    private RowAddress() {}

    static long of(int table, int row) {
        return (long) (table + 1) << Integer.SIZE | row;
    }

    /** The index of the table. */
    public static int table(long address) {
        return (int) (address >>> Integer.SIZE) - 1;
    }

    public static int row(long address) {
        return (int) address;
    }
}
