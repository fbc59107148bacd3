package dev.heddle.internal.storage;

import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Store;
import org.jspecify.annotations.Nullable;

/** The code that a {@link StoreChain} copies. See {@link TemplateSpecializer} for what a template may contain. */
final class StoreLinkTemplate extends StoreChain.Link implements StoreChain.Prototype {
    private final Store store;
    private final @Nullable Store target;
    private final StoreChain.@Nullable Link next;

    StoreLinkTemplate(Store store, @Nullable Store target, StoreChain.@Nullable Link next) {
        this.store = store;
        this.target = target;
        this.next = next;
    }

    @Override
    void write(Object[] components, int at, int row) {
        store.set(row, components[at]);
        if (next != null) {
            next.write(components, at + 1, row);
        }
    }

    @Override
    void takeOut(int row, int last, int targetRow) {
        takeOutOfOwn(row, last, targetRow);
        if (next != null) {
            next.takeOut(row, last, targetRow);
        }
    }

    @Override
    void takeOutAll(int[] rows, int count, int last, int firstTargetRow) {
        for (int index = 0; index < count; index++) {
            takeOutOfOwn(rows[index], last - index, firstTargetRow + index);
        }
        if (next != null) {
            next.takeOutAll(rows, count, last, firstTargetRow);
        }
    }

    private void takeOutOfOwn(int row, int last, int targetRow) {
        Store own = store;
        if (target != null) {
            own.copy(row, target, targetRow);
        }
        if (row != last) {
            own.copy(last, own, row);
        }
        own.clear(last);
    }

    @Override
    void writeAll(Object[] components, int[] from, int offset, int[] rows, int count) {
        for (int index = 0; index < count; index++) {
            store.set(rows[index], components[from[index] + offset]);
        }
        if (next != null) {
            next.writeAll(components, from, offset + 1, rows, count);
        }
    }

    @Override
    void copyAll(int[] rows, int[] targetRows, int count) {
        for (int index = 0; target != null && index < count; index++) {
            store.copy(rows[index], target, targetRows[index]);
        }
        if (next != null) {
            next.copyAll(rows, targetRows, count);
        }
    }

    @Override
    public StoreChain.Link another(Store otherStore, @Nullable Store otherTarget, StoreChain.@Nullable Link otherNext) {
        return new StoreLinkTemplate(otherStore, otherTarget, otherNext);
    }
}
