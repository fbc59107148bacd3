package dev.heddle.internal.query;

import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.storage.Table;

/** Gives batches the array in one slot of a split record's store. */
final class FieldColumn<A> implements Column<A> {
    private final Handle<?> handle;
    private final int slot;
    private final Class<A> arrayType;
    private final boolean writes;

    FieldColumn(Handle<?> handle, int slot, Class<A> arrayType, boolean writes) {
        this.handle = handle;
        this.slot = slot;
        this.arrayType = arrayType;
        this.writes = writes;
    }

    @Override
    public A array(Batch batch) {
        Table table = handle.tableOf(batch, writes);
        if (!table.has(handle.type, batch.start())) {
            throw handle.absent(table, batch.start());
        }
        if (writes && handle.type.areChangesWatched()) {
            table.ticks.changed(handle.id).stamp(batch.start(), batch.end(), handle.query.tick.value);
        }
        return arrayType.cast(((SplitStore) table.store(handle.id)).array(slot));
    }

    @Override
    public boolean has(Batch batch) {
        return handle.tableOf(batch, false).has(handle.type, batch.start());
    }
}
