package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.Table;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Moves one cursor through the rows that pass a filter, in tables that cannot change meanwhile. */
public final class FilteredRowIterator implements Iterator<Row> {
    private final RunContext context;
    private final Table[] tables;
    private final RowFilter filter;
    private final PlainRow row;
    private int tableIndex;
    private int next;
    private int end;

    public FilteredRowIterator(RunContext context, PlainRow row, Table[] tables) {
        this.context = context;
        this.row = row;
        this.tables = tables;
        filter = row.query.filter;
    }

    @Override
    public boolean hasNext() {
        return next < end || findNextRun();
    }

    private boolean findNextRun() {
        for (; tableIndex < tables.length; tableIndex++) {
            Table table = tables[tableIndex];
            next = filter.firstMatch(table, end, table.size());
            if (next < table.size()) {
                end = filter.endOfRun(table, next, table.size());
                context.countRows(end - next);
                return true;
            }
            end = 0;
        }
        row.token = AccessToken.ENDED;
        return false;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw exhausted();
        }
        row.table = tables[tableIndex];
        row.index = next++;
        return row;
    }

    public static NoSuchElementException exhausted() {
        return new NoSuchElementException("The query has no more rows.");
    }
}
