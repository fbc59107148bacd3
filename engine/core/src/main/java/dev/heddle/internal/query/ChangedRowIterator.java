package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.Iterator;

/** Moves one cursor through the rows that pass a change filter, in tables that cannot change meanwhile. */
final class ChangedRowIterator implements Iterator<Row> {
    private final Scope scope;
    private final Table[] tables;
    private final ChangeFilter changes;
    private final PlainRow row;
    private int tableIndex;
    private int next;
    private int end;

    ChangedRowIterator(Scope scope, PlainRow row, Table[] tables) {
        this.scope = scope;
        this.row = row;
        this.tables = tables;
        changes = row.query.changes;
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
                scope.countRows(end - next);
                return true;
            }
            end = 0;
        }
        row.pass = Pass.ENDED;
        return false;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw RowIterator.exhausted();
        }
        row.table = tables[tableIndex];
        row.index = next++;
        return row;
    }
}
