package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.storage.Table;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The loops that {@link RowLoop} copies. See {@link Copies} for what a template may contain. */
final class RowLoopTemplate {
    private RowLoopTemplate() {}

    static void visit(
            Consumer<? super Row> body, TableQuery query, long pass, boolean parallel, Table table, int from, int to) {
        // Created here, so that with the body inlined the cursor's fields live in registers.
        RowCursor row = new RowCursor(query, pass, parallel, table);
        try {
            for (int index = from; index < to; index++) {
                row.index = index;
                body.accept(row);
            }
        } finally {
            row.pass = Cursor.ENDED;
        }
    }

    static <A> void accumulate(
            BiConsumer<A, ? super Row> body,
            A part,
            TableQuery query,
            long pass,
            boolean parallel,
            Table table,
            int from,
            int to) {
        RowCursor row = new RowCursor(query, pass, parallel, table);
        try {
            for (int index = from; index < to; index++) {
                row.index = index;
                body.accept(part, row);
            }
        } finally {
            row.pass = Cursor.ENDED;
        }
    }
}
