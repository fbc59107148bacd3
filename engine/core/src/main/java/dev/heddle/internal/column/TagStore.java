package dev.heddle.internal.column;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Stands for a record with no fields. Its instances are all equal, so the first one serves every row. */
final class TagStore extends Store {
    private @Nullable Object instance;

    @Override
    public Object get(int row) {
        return requireNonNull(instance);
    }

    @Override
    public void set(int row, Object value) {
        if (instance == null) {
            instance = value;
        }
    }

    @Override
    public void copy(int row, Store target, int targetRow) {
        target.set(targetRow, get(row));
    }

    @Override
    public void copyRows(int from, int count, Store target, int targetRow) {
        copy(from, target, targetRow);
    }

    @Override
    public void clear(int row) {}

    @Override
    public void clearRows(int from, int to) {}

    @Override
    public void resize(int used, int capacity) {}
}
