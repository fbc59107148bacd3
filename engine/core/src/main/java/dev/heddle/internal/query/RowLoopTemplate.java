package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The loops that {@link RowLoop} copies. See {@link Copies} for what a template may contain. */
final class RowLoopTemplate {
    private RowLoopTemplate() {}

    static void visit(Consumer<? super Row> body, TableQuery query, long pass, Table table, int from, int to) {
        // Created here, so that with the body inlined the cursor's fields live in registers.
        RowCursor row = new RowCursor(query, pass, table);
        row.loopStampsBlocks = query.stampsMayWait;
        try {
            for (int index = from; index < to; index++) {
                row.index = index;
                body.accept(row);
            }
        } finally {
            row.pass = Pass.ENDED;
            if (row.stamped) {
                query.stampBlocks(table, from, to);
            }
        }
    }

    /** Visits whole tables up to the end or the first that is not small, and returns that index. */
    static int visitSmall(Consumer<? super Row> body, TableQuery query, long pass, Table[] tables, int first, int end) {
        int index = first;
        for (; index < end && RowLoop.isSmall(tables[index]); index++) {
            visit(body, query, pass, tables[index], 0, tables[index].size());
        }
        return index;
    }

    static <A> void accumulate(
            BiConsumer<A, ? super Row> body, A part, TableQuery query, long pass, Table table, int from, int to) {
        RowCursor row = new RowCursor(query, pass, table);
        try {
            for (int index = from; index < to; index++) {
                row.index = index;
                body.accept(part, row);
            }
        } finally {
            row.pass = Pass.ENDED;
        }
    }
}
