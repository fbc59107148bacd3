package dev.heddle.space;

import dev.heddle.Batch;
import dev.heddle.ComponentArray;
import dev.heddle.Read;

/**
 * Keeps a copy of one component of each member by its entity's slot, which is several times quicker to read than its
 * table.
 */
abstract class LiveRead<T> implements NeighbourRead<T> {
    final Finder<?> finder;
    final Read<T> source;
    final ComponentArray<T> bySlot;
    private int length;

    LiveRead(Finder<?> finder, Read<T> source) {
        this.finder = finder;
        this.source = source;
        bySlot = source.newArray();
    }

    final void makeRoomFor(int slot) {
        if (slot >= length) {
            bySlot.resize(length, 2 * slot + 1);
            length = 2 * slot + 1;
        }
    }

    final void copy(Batch batch, int[] slots, int highestSlot) {
        makeRoomFor(highestSlot);
        source.copy(batch, bySlot, slots, 0);
    }

    /** Copies a member's present value. */
    abstract void copy(long id);
}
