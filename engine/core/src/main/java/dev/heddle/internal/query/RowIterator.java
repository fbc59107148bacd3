package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Moves one cursor through every row of tables that cannot change meanwhile. */
public final class RowIterator implements Iterator<Row> {
    private final PlainRow row;
    private final Table[] tables;
    private final int lastTableWithRows;
    private int tableIndex = -1;
    private int lastRow = -1;

    public RowIterator(PlainRow row, Table[] tables) {
        this.row = row;
        this.tables = tables;
        int last = tables.length - 1;
        while (last >= 0 && tables[last].size() == 0) {
            last--;
        }
        lastTableWithRows = last;
    }

    @Override
    public boolean hasNext() {
        if (row.index < lastRow || tableIndex < lastTableWithRows) {
            return true;
        }
        row.token = AccessToken.ENDED;
        return false;
    }

    @Override
    public Row next() {
        if (row.index < lastRow) {
            row.index++;
            return row;
        }
        if (tableIndex == lastTableWithRows) {
            row.token = AccessToken.ENDED;
            throw exhausted();
        }
        do {
            row.table = tables[++tableIndex];
            lastRow = row.table.size() - 1;
        } while (lastRow < 0 && tableIndex < lastTableWithRows);
        row.index = 0;
        return row;
    }

    static NoSuchElementException exhausted() {
        return new NoSuchElementException("The query has no more rows.");
    }
}
