package dev.heddle.internal.column;

import dev.heddle.ComponentArray;
import java.lang.reflect.Array;

/** One table's values of one component type, by row. The table tracks which rows are in use. */
public abstract class Store implements ComponentArray<Object> {
    private static final Object[] NO_ROWS = {};

    /** One of the arrays that hold the values. */
    Object anyArray = NO_ROWS;

    Store() {}

    /** The number of rows that there is room for, or 0 if the type has no data. It costs no virtual call. */
    public final int capacity() {
        return Array.getLength(anyArray);
    }

    @Override
    public abstract Object get(int row);

    @Override
    public abstract void set(int row, Object value);

    /** Copies a row into a store of the same component type, which may be this one. */
    public abstract void copy(int row, Store target, int targetRow);

    /** Drops a vacated row's references, so that their objects can be collected. */
    public abstract void clear(int row);

    /** Like {@link #copy}, for adjacent rows. Within one store the two stretches may overlap. */
    public abstract void copyRows(int from, int count, Store target, int targetRow);

    /** Copies adjacent rows to the rows of another store that {@code places} lists from {@code firstPlace} on. */
    public void scatter(int from, int count, Store target, int[] places, int firstPlace) {
        for (int index = 0; index < count; index++) {
            copy(from + index, target, places[firstPlace + index]);
        }
    }

    public abstract void clearRows(int from, int to);

    /** Changes the capacity, keeping the first {@code used} rows. */
    @Override
    public abstract void resize(int used, int capacity);
}
