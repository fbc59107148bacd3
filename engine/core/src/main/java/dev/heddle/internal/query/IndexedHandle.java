package dev.heddle.internal.query;

import dev.heddle.Column;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.storage.ValueIndex;

/**
 * The write handle of an indexed type. It wraps the usual one, so that no other type's writes have to ask about an
 * index.
 */
final class IndexedHandle<T> implements Write<T> {
    private final Handle<T> handle;
    private final ValueIndex index;

    IndexedHandle(Handle<T> handle, ValueIndex index) {
        this.handle = handle;
        this.index = index;
    }

    @Override
    public T get(Row row) {
        return handle.get(row);
    }

    @Override
    public boolean has(Row row) {
        return handle.has(row);
    }

    @Override
    public void set(Row row, T value) {
        T old = handle.getToReplace(row);
        handle.set(row, value);
        index.replace(row.entity().bits(), old, value);
    }

    @Override
    public boolean setIfDifferent(Row row, T value) {
        T old = handle.getToReplace(row);
        boolean different = handle.setIfDifferent(row, value);
        if (different) {
            index.replace(row.entity().bits(), old, value);
        }
        return different;
    }

    @Override
    public void markChanged(Row row) {
        handle.markChanged(row);
    }

    @Override
    public <A> Column<A> column(String field, Class<A> arrayType) {
        return handle.column(field, arrayType);
    }

    @Override
    public <A> Column<A> writableColumn(String field, Class<A> arrayType) {
        throw new IllegalArgumentException(
                handle.type + " is indexed, so it has no writable column: the index would not"
                        + " notice a write to the array. Use set(row, value).");
    }
}
