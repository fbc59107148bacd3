package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Moves one cursor through tables that cannot change meanwhile. */
final class RowIterator implements Iterator<Row> {
    private final Table[] tables;
    private final ChangeFilter changes;
    private final RowCursor row;
    private int tableIndex;
    private int next;
    private int end;

    RowIterator(TableQuery query, long pass, int lane, Table[] tables) {
        this.tables = tables;
        changes = query.changes;
        row = new RowCursor(query, pass, lane, tables[0], 0);
    }

    @Override
    public boolean hasNext() {
        return next < end || findNextRun();
    }

    private boolean findNextRun() {
        for (; tableIndex < tables.length; tableIndex++) {
            Table table = tables[tableIndex];
            next = changes.firstMatch(table, end, table.size());
            if (next < table.size()) {
                end = changes.endOfRun(table, next, table.size());
                return true;
            }
            end = 0;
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
