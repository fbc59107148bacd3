package dev.heddle.internal.query;

import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Table;

/**
 * A row whose handles find their arrays through its table. Every lookup gives one, or it could not do without
 * allocating it.
 */
final class PlainRow extends RowCursor {
    PlainRow(TableQuery query, long pass, Table table, int index, long id) {
        super(query, pass, table, index, id);
    }

    /** A row that a loop will move from place to place. */
    PlainRow(TableQuery query, long pass, Table table) {
        this(query, pass, table, -1, IdAllocator.NONE);
    }
}
