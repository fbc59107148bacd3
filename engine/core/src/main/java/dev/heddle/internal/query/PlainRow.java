package dev.heddle.internal.query;

import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Table;

/**
 * A row whose handles find their arrays through its table. Every lookup gives one, or it could not do without
 * allocating it.
 */
public final class PlainRow extends RowCursor {
    public PlainRow(TableQuery query, long token, Table table, int index, long id) {
        super(query, token, table, index, id);
    }

    /** A row that a loop will move from place to place. */
    public PlainRow(TableQuery query, long token, Table table) {
        this(query, token, table, -1, IdAllocator.NONE);
    }
}
