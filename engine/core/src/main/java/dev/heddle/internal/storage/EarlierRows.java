package dev.heddle.internal.storage;

import java.util.ArrayList;
import java.util.List;

/**
 * The entities that some tables held when this was made, in their order then. They are read in ever longer stretches,
 * so a loop that ends early has not paid for the rest.
 */
public final class EarlierRows {
    private record Start(RowHistory history, int moment, int rows) {}

    private static final long[] NO_MORE = {};
    private static final int FIRST_STRETCH = 8;
    private static final int GROWTH = 4;

    private final List<Start> starts = new ArrayList<>();
    private int table;
    private int row;

    public EarlierRows(Table[] tables) {
        for (Table each : tables) {
            if (each.size() > 0) {
                RowHistory history = each.history();
                starts.add(new Start(history, history.now(), each.size()));
            }
        }
    }

    /** The next few ids. It is empty once there are no more. */
    public long[] next() {
        if (table == starts.size()) {
            return NO_MORE;
        }
        Start start = starts.get(table);
        int end = (int) Math.min(start.rows, FIRST_STRETCH + (long) GROWTH * row);
        long[] ids = start.history.idsAt(start.moment, row, end);
        row = end;
        if (row == start.rows) {
            table++;
            row = 0;
        }
        return ids;
    }
}
