package dev.heddle.internal.storage;

import java.util.Arrays;

/** Where each live entity is. A slot's generation, table and row lie together, so a lookup costs one cache miss. */
final class Locations {
    static final int NOWHERE = -1;

    private static final int STRIDE = 3;
    private static final int TABLE = 1;
    private static final int ROW = 2;

    /** Tables are stored plus one, so that a slot of zeros is nowhere. */
    private int[] slots = {};

    private int capacity;

    int tableOf(long id) {
        int slot = (int) id;
        if (slot < 0 || slot >= capacity || slots[slot * STRIDE] != (int) (id >>> Integer.SIZE)) {
            return NOWHERE;
        }
        return slots[slot * STRIDE + TABLE] - 1;
    }

    /** The row of an entity that is known to be alive. */
    int rowOf(long id) {
        return slots[(int) id * STRIDE + ROW];
    }

    void put(long id, int table, int row) {
        int slot = (int) id;
        if (slot >= capacity) {
            int larger = Capacity.atLeast(slot + 1);
            slots = Arrays.copyOf(slots, larger * STRIDE);
            capacity = larger;
        }
        slots[slot * STRIDE] = (int) (id >>> Integer.SIZE);
        slots[slot * STRIDE + TABLE] = table + 1;
        slots[slot * STRIDE + ROW] = row;
    }

    void setRow(long id, int row) {
        slots[(int) id * STRIDE + ROW] = row;
    }

    void remove(long id) {
        slots[(int) id * STRIDE + TABLE] = NOWHERE + 1;
    }
}
