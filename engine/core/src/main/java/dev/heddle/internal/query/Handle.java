package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.run.ParallelWork;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A query's access to one component type. A generated subclass for each class of store has the per-row methods. */
public abstract class Handle<T> implements Write<T> {
    protected final TableQuery query;
    public final ComponentType type;
    public final int id;
    final boolean writable;

    /**
     * The keys of the rows that may be read: the usual one, and a second during its query's parallel loop. See
     * {@link AccessToken}.
     */
    public long readKey;

    public long otherReadKey;
    public long writeKey;

    public Handle(TableQuery query, ComponentType type, boolean writable) {
        this.query = query;
        this.type = type;
        this.writable = writable;
        id = type.id;
        // The world's queries keep these keys for good. Under direct access only a parallel loop's own rows are not
        // tracked.
        setKeys(query.level, query.isDirect() ? query.parallelRows : null);
    }

    final void setKeys(long level, @Nullable ParallelWork looping) {
        boolean ownRowsOnly = looping != null && looping.writes(type);
        readKey = ownRowsOnly || looping == query.parallelRows ? level + AccessToken.OWN : level;
        otherReadKey = ownRowsOnly ? AccessToken.NOBODY : level;
        writeKey = !writable ? AccessToken.NOBODY : looping != null ? level + AccessToken.OWN : level;
    }

    /** Like {@link #get}, but it refuses the row as a write would. */
    protected abstract T getToReplace(Row row);

    /** Whether a row that this handle did not admit only needs its entity found. */
    protected final boolean mayFollow(long token, boolean writes) {
        return AccessToken.hasAny(token, AccessToken.TRACKED)
                && AccessToken.isLive(query.level, token)
                && (writable || !writes);
    }

    @Override
    public final <A> Column<A> column(String field, Class<A> arrayType) {
        return declareColumn(field, arrayType, false);
    }

    @Override
    public final <A> Column<A> writableColumn(String field, Class<A> arrayType) {
        if (!writable) {
            throw readOnly();
        }
        return declareColumn(field, arrayType, true);
    }

    private <A> Column<A> declareColumn(String field, Class<A> arrayType, boolean writes) {
        query.requireDeclaring();
        requireNonNull(field, "The field is null.");
        requireNonNull(arrayType, "The array type is null.");
        return new FieldColumn<>(this, type.layout.slotOf(field, arrayType), arrayType, writes);
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds this handle's type.
    public final ComponentArray<T> newArray() {
        return (ComponentArray<T>) type.layout.newStore();
    }

    @Override
    public final void copy(Batch batch, ComponentArray<T> into, int[] places, int firstPlace) {
        Table table = tableOf(batch, false);
        if (!table.has(type, batch.start())) {
            throw absent(table, batch.start());
        }
        table.store(id).scatter(batch.start(), batch.end() - batch.start(), (Store) into, places, firstPlace);
    }

    /** Checks that this handle may use a batch. */
    public final Table tableOf(Batch batch, boolean toWrite) {
        Cursor cursor = (Cursor) batch;
        if (!AccessToken.isLive(query.level, cursor.token)) {
            throw refusal(cursor.query, cursor.token, toWrite);
        }
        if (!AccessToken.hasAny(cursor.token, AccessToken.OWN)) {
            query.context().requireSafeOnOtherRow(type, toWrite);
        }
        return cursor.table;
    }

    /** Says why a row or batch did not pass this handle's check. */
    protected final IllegalStateException refusal(TableQuery rowQuery, long token, boolean writes) {
        if (rowQuery != query) {
            return new IllegalStateException(
                    "The handle for " + type + " was given a row or batch of another query. Use"
                            + " the handle that its own query returned, or look the entity up with get(entity).");
        }
        if (writes && !writable) {
            return readOnly();
        }
        if (AccessToken.isLive(query.level, token)) {
            query.context().requireSafeOnOtherRow(type, writes);
        }
        return query.stale(token);
    }

    protected final NoSuchElementException absent(Table table, int row) {
        return new NoSuchElementException(Entity.fromBits(table.idAt(row)) + " has no " + type
                + ". Ask has(...) first, or require the component.");
    }

    private IllegalStateException readOnly() {
        return new IllegalStateException(type + " was declared with read. Declare it with write to change it.");
    }
}
