package dev.heddle.internal.query;

import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Table;
import java.util.List;

/**
 * A term of a query that is tested row by row, because the types of a table do not settle it. {@link RowFilter} applies
 * it in every kind of loop and lookup. Any thread of the query's system may ask it.
 */
public interface RowTerm {
    /** The types whose data it looks at. A parallel loop that writes one forbids that on other rows. */
    List<ComponentType> reads();

    /** The table is one that the query's other terms match. */
    boolean passes(Table table, int row);

    /**
     * The first row from {@code from} that passes, or {@code to} if none before that does. Override it to skip faster.
     */
    default int firstMatch(Table table, int from, int to) {
        int row = from;
        while (row < to && !passes(table, row)) {
            row++;
        }
        return row;
    }
}
