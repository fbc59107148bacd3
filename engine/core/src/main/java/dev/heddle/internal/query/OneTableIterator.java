package dev.heddle.internal.query;

import dev.heddle.Row;
import java.util.Iterator;

/**
 * Moves one cursor through one table. With no other table to turn to, the handles' checks can move out of the user's
 * loop.
 */
public final class OneTableIterator implements Iterator<Row> {
    private final PlainRow row;
    private final int size;
    private int next;

    public OneTableIterator(PlainRow row) {
        this.row = row;
        size = row.table.size();
    }

    @Override
    public boolean hasNext() {
        if (next < size) {
            return true;
        }
        row.token = AccessToken.ENDED;
        return false;
    }

    @Override
    public Row next() {
        if (next >= size) {
            row.token = AccessToken.ENDED;
            throw RowIterator.exhausted();
        }
        row.index = next++;
        return row;
    }
}
