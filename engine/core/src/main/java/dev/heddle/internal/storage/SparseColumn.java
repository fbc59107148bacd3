package dev.heddle.internal.storage;

import dev.heddle.internal.column.Store;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One table's part of a sparse type: a bit for each row that says whether the entity has the component, and a store for
 * the values. The store gets its arrays only when the first of the table's entities needs them.
 *
 * <p>Only structural changes write the bits, so systems may read them as freely as they do a table's types.
 */
public final class SparseColumn {
    private static final int WORD_SHIFT = 6;

    private final Store store;
    private final boolean isTag;

    /** The bits beyond the table's size are clear. */
    private long[] words = {};

    private int capacity;
    private int count;
    private boolean allocated;

    SparseColumn(ComponentType type, Store store) {
        this.store = store;
        isTag = type.layout.isTag();
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public int count() {
        return count;
    }

    public boolean has(int row) {
        return (wordOf(row) & 1L << row) != 0;
    }

    /** The bits of the 64 rows among which a row lies. Row {@code r} has the bit {@code 1L << r}. */
    public long wordOf(int row) {
        return words[row >> WORD_SHIFT];
    }

    boolean isAllocated() {
        return allocated;
    }

    /** Precedes any write to the store. */
    void allocate() {
        if (!allocated) {
            store.resize(0, capacity);
            allocated = true;
        }
    }

    /** Takes a store that has been filled from a snapshot, with a value in each of the first rows. */
    public void adoptStore(int rows) {
        allocated = true;
        IntStream.range(0, rows).forEach(this::add);
    }

    /** Marks a row whose value the caller writes. */
    void add(int row) {
        long word = wordOf(row);
        count += (int) (~word >>> row) & 1;
        words[row >> WORD_SHIFT] = word | 1L << row;
    }

    /** Says whether the row had the component. */
    boolean remove(int row) {
        if (!has(row)) {
            return false;
        }
        words[row >> WORD_SHIFT] &= ~(1L << row);
        count--;
        if (!isTag) {
            store.clear(row);
        }
        return true;
    }

    /** Copies a row's component, if it has one, to a row that has none. */
    void copy(int row, SparseColumn target, int targetRow) {
        if (count > 0 && has(row)) {
            store.copy(row, target.store, targetRow);
            target.add(targetRow);
        }
    }

    /** Drops a row, and puts the last into its place. */
    void takeOut(int row, int last) {
        if (count > 0) {
            remove(row);
            copy(last, this, row);
            remove(last);
        }
    }

    void resize(int used, int newCapacity) {
        if (allocated) {
            store.resize(used, newCapacity);
        }
        words = Arrays.copyOf(words, (newCapacity >> WORD_SHIFT) + 1);
        capacity = newCapacity;
    }

    void trim() {
        if (count == 0 && allocated) {
            store.resize(0, 0);
            allocated = false;
        }
    }

    /** Drops the references of a row that was filled but never added. */
    void clearUnused(int row) {
        if (allocated) {
            store.clear(row);
        }
    }
}
