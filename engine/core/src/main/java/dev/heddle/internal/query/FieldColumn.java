package dev.heddle.internal.query;

import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.internal.column.SplitStore;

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
        BatchCursor cursor = check(batch, writes);
        if (!cursor.table.has(handle.type, cursor.start())) {
            throw handle.absent(cursor.table, cursor.start());
        }
        if (writes && handle.type.areChangesWatched()) {
            cursor.table.ticks.changed(handle.id).stamp(cursor.start(), cursor.end(), cursor.query.tick.value);
        }
        return arrayType.cast(((SplitStore) cursor.table.store(handle.id)).array(slot));
    }

    @Override
    public boolean has(Batch batch) {
        return check(batch, false).table.has(handle.type, batch.start());
    }

    private BatchCursor check(Batch batch, boolean toWrite) {
        BatchCursor cursor = (BatchCursor) batch;
        if (!AccessToken.isLive(handle.query.level, cursor.token)) {
            throw handle.refusal(cursor.query, cursor.token, toWrite);
        }
        if (!AccessToken.hasAny(cursor.token, AccessToken.OWN)) {
            cursor.query.context().requireSafeOnOtherRow(handle.type, toWrite);
        }
        return cursor;
    }
}
