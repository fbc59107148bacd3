package dev.heddle.internal.query.jit;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.query.AccessToken;
import dev.heddle.internal.query.BatchCursor;
import dev.heddle.internal.query.Handle;
import dev.heddle.internal.query.MatchedTables;
import dev.heddle.internal.query.RowCursor;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.RowTicks;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.types.Keys;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The per-row methods of a handle. See {@link TemplateSpecializer} for what a template may contain.
 *
 * <p>Everything here but the row's index stays the same through a loop, so once inlined the checks and loads move out
 * of it. For that, a failed check must throw: a path that called out and came back would keep them in.
 */
final class HandleTemplate<T> extends Handle<T> {
    private static final Class<? extends Store> STORE_CLASS =
            QueryClasses.storeClass(TemplateSpecializer.classData(MethodHandles.lookup(), Class.class));
    private static final boolean SPLIT = SplitStore.class.isAssignableFrom(STORE_CLASS);

    HandleTemplate(TableQuery query, ComponentType type, boolean writable) {
        super(query, type, writable);
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds this handle's type.
    public T get(Row row) {
        RowCursor cursor = readable(row);
        if (SPLIT && cursor instanceof BoundRow bound && bound.holds(STORE_CLASS)) {
            return (T) bound.read(cursor.index, STORE_CLASS);
        }
        int index = cursor.index;
        return (T) store(cursor.table, index).get(index);
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds this handle's type.
    public @Nullable T find(Entity entity) {
        long entityId = Keys.idOf(entity);
        RunContext context = query.readyIn;
        if (context == null || !(context.isRunningHere() || context.isLoopThread())) {
            context = query.prepareLookups();
        }
        if (context.isInParallelLoop()) {
            context.requireSafeOnOtherRow(type, false);
        }
        MatchedTables.Snapshot matches = query.matched.latest();
        if (!matches.isCurrent(query.storage.tables)) {
            matches = query.matched.current();
        }
        long address = query.storage.addressOf(entityId);
        Table table = matches.at(address);
        int row = RowAddress.row(address);
        Store store = table.find(id);
        if (store == null
                || (type.sparse && !table.sparse[id].has(row))
                || !(query.filter.isEmpty() || query.filter.passes(table, row))) {
            return null;
        }
        return (T) STORE_CLASS.cast(store).get(row);
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds this handle's type.
    public T at(Batch batch, int index) {
        return (T) store(tableOf(batch, false), ((BatchCursor) batch).checked(index))
                .get(index);
    }

    @Override
    protected T getToReplace(Row row) {
        return get(writable(row));
    }

    @Override
    public boolean has(Row row) {
        RowCursor cursor = readable(row);
        return type.sparse ? cursor.table.sparse[id].has(cursor.index) : cursor.table.has(id);
    }

    @Override
    public void set(Row row, T value) {
        RowCursor cursor = writable(row);
        requireNonNull(value, "The component is null.");
        if (SPLIT && cursor instanceof BoundRow bound && bound.holds(STORE_CLASS)) {
            bound.write(cursor.index, value, STORE_CLASS);
        } else {
            store(cursor.table, cursor.index).set(cursor.index, value);
        }
        stamp(cursor);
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

    private RowCursor readable(Row row) {
        RowCursor cursor = (RowCursor) row;
        if (AccessToken.key(cursor.token) != readKey && AccessToken.key(cursor.token) != otherReadKey) {
            followOrRefuse(cursor, false);
        }
        return cursor;
    }

    private RowCursor writable(Row row) {
        RowCursor cursor = (RowCursor) row;
        if (AccessToken.key(cursor.token) != writeKey) {
            followOrRefuse(cursor, true);
        }
        return cursor;
    }

    private void followOrRefuse(RowCursor cursor, boolean writes) {
        if (!mayFollow(cursor.token, writes)) {
            throw refusal(cursor.query, cursor.token, writes);
        }
        cursor.follow(type, writes);
    }

    private Store store(Table table, int row) {
        Store store;
        try {
            store = table.stores[id];
        } catch (ArrayIndexOutOfBoundsException beyondItsTypes) {
            // Testing the length first would repeat the array's own check, for every access.
            store = null;
        }
        if (store == null || (type.sparse && !table.sparse[id].has(row))) {
            throw absent(table, row);
        }
        return STORE_CLASS.cast(store);
    }
}
