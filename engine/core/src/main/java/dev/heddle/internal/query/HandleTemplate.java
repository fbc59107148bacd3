package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Row;
import dev.heddle.internal.column.Copies;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.RowTicks;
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
        RowCursor cursor = admit(row, readLevel, false);
        return (T) store(cursor.table, cursor.index).get(cursor.index);
    }

    @Override
    public boolean has(Row row) {
        return admit(row, readLevel, false).table.has(id);
    }

    @Override
    public void set(Row row, T value) {
        RowCursor cursor = admit(row, writeLevel, true);
        store(cursor.table, cursor.index).set(cursor.index, requireNonNull(value, "The component is null."));
        stamp(cursor);
    }

    @Override
    public boolean setIfDifferent(Row row, T value) {
        RowCursor cursor = admit(row, writeLevel, true);
        if (requireNonNull(value, "The component is null.").equals(get(cursor))) {
            return false;
        }
        set(cursor, value);
        return true;
    }

    @Override
    public void markChanged(Row row) {
        RowCursor cursor = admit(row, writeLevel, true);
        store(cursor.table, cursor.index);
        stamp(cursor);
    }

    private void stamp(RowCursor cursor) {
        if (type.areChangesWatched()) {
            RowTicks ticks = cursor.table.ticks.changed(id);
            if (cursor.loopStampsBlocks) {
                ticks.stampRowAlone(cursor.index, query.tick.value);
                cursor.stamped = true;
            } else {
                ticks.stamp(cursor.index, query.tick.value);
            }
        }
    }

    private RowCursor admit(Row row, long level, boolean writes) {
        RowCursor cursor = (RowCursor) row;
        if (!Pass.admits(level, cursor.pass)) {
            if (!mayFollow(cursor.pass, writes)) {
                throw refusal(cursor.query, cursor.pass, writes);
            }
            cursor.follow(type, writes);
        }
        return cursor;
    }

    private Store store(Table table, int row) {
        Store store;
        try {
            store = table.stores[id];
        } catch (ArrayIndexOutOfBoundsException beyondItsTypes) {
            // Testing the length first would repeat the array's own check, for every access.
            store = null;
        }
        if (store == null) {
            throw absent(table, row);
        }
        return STORE_CLASS.cast(store);
    }
}
