package dev.heddle.internal.query.jit;

import dev.heddle.Row;
import dev.heddle.internal.query.AccessToken;
import dev.heddle.internal.query.FilteredRowIterator;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.storage.Table;
import java.util.Iterator;

/**
 * The iterator of a {@code for} loop over every row of some tables, which cannot change meanwhile. It is its own row,
 * so the compiler knows that row's class wherever it knows the iterator's. {@link BoundRowGenerator} writes the
 * subclasses, each with its own {@code hasNext} and {@code next}, so that the compiler keeps only the branches which
 * that loop takes.
 */
abstract class BoundIterator extends BoundRow implements Iterator<Row> {
    /** The last row of the present table. */
    int last = -1;

    /** The place in {@link #tables} after the present table. */
    int nextTable;

    /** The place after the last table that has rows. */
    int endTable;

    Table[] tables;

    /** The types whose arrays it holds. */
    int[] ids;

    BoundIterator(TableQuery query, long token, Table[] tables, int[] ids) {
        super(query, token, Table.NONE);
        this.tables = tables;
        this.ids = ids;
        endTable = afterLastWithRows(tables);
    }

    private static int afterLastWithRows(Table[] tables) {
        int end = tables.length;
        while (end > 0 && tables[end - 1].size() == 0) {
            end--;
        }
        return end;
    }

    /** Makes another of its own class. */
    abstract Iterator<Row> another(TableQuery ofQuery, long newToken, Table[] newTables, int[] newIds);

    /** Turns to the first table at once, so that a loop over only one never has to turn. */
    final Iterator<Row> start() {
        return endTable == 0 ? this : turnToNextTable();
    }

    /** Loads the present table's arrays. */
    abstract Iterator<Row> bind();

    /**
     * Moves to just before the first row of the next table that has any. It returns an iterator because the compiler
     * inlines such a method however seldom it is called, and a call would keep the handles' checks inside the loop.
     */
    final Iterator<Row> turnToNextTable() {
        Table next;
        do {
            if (nextTable == endTable) {
                token = AccessToken.ENDED;
                throw FilteredRowIterator.exhausted();
            }
            next = tables[nextTable++];
        } while (next.size() == 0);
        table = next;
        last = next.size() - 1;
        index = -1;
        return bind();
    }
}
