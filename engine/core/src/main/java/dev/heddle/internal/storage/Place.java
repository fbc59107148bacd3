package dev.heddle.internal.storage;

/** An entity's table and row in one number, so that a lookup can return both without allocating. */
public final class Place {
    /** The place of a dead entity. Its table is -1. */
    public static final long NOWHERE = 0;

    private Place() {}

    static long of(int table, int row) {
        return (long) (table + 1) << Integer.SIZE | row;
    }

    /** The index of the table. */
    public static int table(long place) {
        return (int) (place >>> Integer.SIZE) - 1;
    }

    public static int row(long place) {
        return (int) place;
    }
}
