package dev.heddle.internal.query;

import static java.util.Objects.requireNonNull;

import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.ComponentArray;
import dev.heddle.Entity;
import dev.heddle.Row;
import dev.heddle.Write;
import dev.heddle.internal.storage.Links;
import dev.heddle.internal.storage.ValueIndex;
import org.jspecify.annotations.Nullable;

/**
 * The write handle of a type by which entities are found: one that is indexed, or a relation. It wraps the usual
 * handle, so that no other type's writes have to ask about either.
 */
final class KeyedHandle<T> implements Write<T> {
    private final Handle<T> handle;
    private final @Nullable ValueIndex index;
    private final @Nullable Links links;

    KeyedHandle(Handle<T> handle) {
        this.handle = handle;
        index = handle.type.index();
        links = handle.type.links;
    }

    @Override
    public T get(Row row) {
        return handle.get(row);
    }

    @Override
    public @Nullable T find(Entity entity) {
        return handle.find(entity);
    }

    @Override
    public T at(Batch batch, int index) {
        return handle.at(batch, index);
    }

    @Override
    public ComponentArray<T> newArray() {
        return handle.newArray();
    }

    @Override
    public void copy(Batch batch, ComponentArray<T> into, int[] places, int firstPlace) {
        handle.copy(batch, into, places, firstPlace);
    }

    @Override
    public boolean has(Row row) {
        return handle.has(row);
    }

    @Override
    public void set(Row row, T value) {
        T old = handle.getToReplace(row);
        if (links != null && !links.haveSameTargets(old, requireNonNull(value, "The component is null."))) {
            throw newTarget();
        }
        handle.set(row, value);
        if (index != null) {
            index.replace(row.entity().bits(), old, value);
        }
    }

    @Override
    public boolean setIfDifferent(Row row, T value) {
        T old = handle.getToReplace(row);
        boolean different = !requireNonNull(value, "The component is null.").equals(old);
        if (different) {
            set(row, value);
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
        if (index != null) {
            throw new IllegalArgumentException(
                    handle.type + " is indexed, so it has no writable column: the index would not"
                            + " notice a write to the array. Use set(row, value).");
        }
        if (links != null && links.isTarget(field)) {
            throw newTarget();
        }
        return handle.writableColumn(field, arrayType);
    }

    private IllegalArgumentException newTarget() {
        return new IllegalArgumentException(
                handle.type
                        + " is a relation, so a write cannot change its target. Insert the new value instead, as with row.commands().insert(row.entity(), value).");
    }
}
