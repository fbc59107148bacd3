package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.codegen.Copies;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The loops that {@link LoopClasses} copies. See {@link Copies} for what a template may contain. */
final class RowLoopTemplate extends RowLoop {
    /** Null if the loop's rows are plain. */
    private static final @Nullable MethodHandle BOUND_ROWS =
            Copies.classData(MethodHandles.lookup(), MethodHandle.class);

    RowLoopTemplate(Class<?> bodyClass, @Nullable RowLoop earlier, int[] boundIds) {
        super(bodyClass, earlier, boundIds);
    }

    @Override
    void loop(Consumer<? super Row> body, TableQuery query, long pass, Table table, int from, int to) {
        // Created here, so that with the body inlined the cursor's fields live in registers.
        RowCursor row = newRow(query, pass, table);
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

    @Override
    int loopSmall(Consumer<? super Row> body, TableQuery query, long pass, Table[] tables, int first, int end) {
        int index = first;
        for (; index < end && isSmall(tables[index]); index++) {
            if (tables[index].size() > 0) {
                loop(body, query, pass, tables[index], 0, tables[index].size());
            }
        }
        return index;
    }

    @Override
    <A> void accumulate(
            BiConsumer<A, ? super Row> body, A part, TableQuery query, long pass, Table table, int from, int to) {
        RowCursor row = newRow(query, pass, table);
        try {
            for (int index = from; index < to; index++) {
                row.index = index;
                body.accept(part, row);
            }
        } finally {
            row.pass = Pass.ENDED;
        }
    }

    private RowCursor newRow(TableQuery query, long pass, Table table) {
        if (BOUND_ROWS == null) {
            return new PlainRow(query, pass, table);
        }
        try {
            return (RowCursor) BOUND_ROWS.invokeExact(query, pass, table, boundIds);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError("Heddle cannot construct its own row", impossible);
        }
    }
}
