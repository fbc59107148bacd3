package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Moves one cursor through tables that cannot change meanwhile. */
final class RowIterator implements Iterator<Row> {
    private final Table[] tables;
    private final RowCursor row;
    private int tableIndex;
    private int next;
    private int end;

    RowIterator(TableQuery query, long pass, int lane, Table[] tables) {
        this.tables = tables;
        row = new RowCursor(query, pass, lane, tables[0], 0);
        end = tables[0].size();
    }

    @Override
    public boolean hasNext() {
        return next < end || nextTable();
    }

    private boolean nextTable() {
        while (tableIndex + 1 < tables.length) {
            next = 0;
            end = tables[++tableIndex].size();
            if (end > 0) {
                return true;
            }
        }
        row.pass = Cursor.ENDED;
        return false;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The query has no more rows.");
        }
        row.table = tables[tableIndex];
        row.index = next++;
        return row;
    }
}
