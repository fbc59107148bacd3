package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Row;
import dev.heddle.internal.column.Copies;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandles;

/**
 * The per-row methods of a handle. See {@link Copies} for what a template may contain.
 *
 * <p>Everything here but the row's index stays the same through a loop, so once inlined the checks and loads move out of
 * it. For that, a failed check must throw: a path that called out and came back would keep them in.
 */
final class HandleTemplate<T> extends Handle<T> {
    private static final Class<? extends Store> STORE_CLASS = Copies.classData(MethodHandles.lookup(), Store.class);

    HandleTemplate(TableQuery query, ComponentType type, boolean writable) {
        super(query, type, writable);
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds this handle's type.
    public T get(Row row) {
        RowCursor cursor = readable(row);
        return (T) store(cursor.table, cursor.index).get(cursor.index);
    }

    @Override
    public boolean has(Row row) {
        return readable(row).table.has(id);
    }

    @Override
    public void set(Row row, T value) {
        RowCursor cursor = writable(row);
        store(cursor.table, cursor.index).set(cursor.index, requireNonNull(value, "The component is null."));
        stamp(cursor.table, cursor.index);
    }

    @Override
    public boolean setIfDifferent(Row row, T value) {
        RowCursor cursor = writable(row);
        if (requireNonNull(value, "The component is null.").equals(get(cursor))) {
            return false;
        }
        set(cursor, value);
        return true;
    }

    @Override
    public void markChanged(Row row) {
        RowCursor cursor = writable(row);
        store(cursor.table, cursor.index);
        stamp(cursor.table, cursor.index);
    }

    private void stamp(Table table, int row) {
        if (type.areChangesWatched()) {
            table.ticks.changed(id).stamp(row, query.tick.value);
        }
    }

    private RowCursor readable(Row row) {
        RowCursor cursor = (RowCursor) row;
        if (cursor.tracked) {
            cursor.follow(type, false);
        }
        if (cursor.query != query || cursor.pass < readLevel) {
            throw refusal(cursor.query, cursor.pass, false);
        }
        return cursor;
    }

    private RowCursor writable(Row row) {
        RowCursor cursor = (RowCursor) row;
        if (cursor.tracked) {
            cursor.follow(type, true);
        }
        if (cursor.query != query || cursor.pass < writeLevel) {
            throw refusal(cursor.query, cursor.pass, true);
        }
        return cursor;
    }

    private Store store(Table table, int row) {
        Store store = id < table.stores.length ? table.stores[id] : null;
        if (store == null) {
            throw absent(table, row);
        }
        return STORE_CLASS.cast(store);
    }
}
