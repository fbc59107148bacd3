package dev.heddle.internal.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds the user's own objects. */
final class ReferenceStore extends Store {
    private final Class<?> type;
    private @Nullable Object[] values = {};

    ReferenceStore(Class<?> type) {
        this.type = type;
    }

    @Override
    public Object get(int row) {
        return values[row];
    }

    @Override
    public void set(int row, Object value) {
        if (value.getClass() != type
                && type != Object.class
                && !(value instanceof Enum<?> constant && constant.getDeclaringClass() == type)) {
            throw new IllegalArgumentException("A " + value.getClass().getName() + " cannot replace a " + type.getName()
                    + ": components are keyed by their exact class. Wrap the value in a record of your own.");
        }
        values[row] = value;
    }

    @Override
    public void copy(int row, Store target, int targetRow) {
        ((ReferenceStore) target).values[targetRow] = values[row];
    }

    @Override
    public void copyRows(int from, int count, Store target, int targetRow) {
        System.arraycopy(values, from, ((ReferenceStore) target).values, targetRow, count);
    }

    @Override
    public void clearRows(int from, int to) {
        Arrays.fill(values, from, to, null);
    }

    @Override
    public void clear(int row) {
        values[row] = null;
    }

    @Override
    public void resize(int used, int capacity) {
        values = Arrays.copyOf(values, capacity);
        anyArray = values;
    }
}
