package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.codegen.Copies;
import dev.heddle.internal.command.CommandBuffer;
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
    int loop(Consumer<? super Row> body, TableQuery query, long pass, Table table, int from, int to) {
        // Created here, so that with the body inlined the cursor's fields live in registers.
        RowCursor row = newRow(query, pass, table);
        row.loopStampsBlocks = query.stampsMayWait;
        CommandBuffer commands = query.bufferIfRowsAreSkipped();
        int firstCommand = 0;
        int index = from;
        try {
            for (; index < to; index++) {
                if (commands != null) {
                    firstCommand = commands.size();
                }
                row.index = index;
                body.accept(row);
            }
            return to;
        } catch (Throwable thrown) {
            // Outside the loop, since a call that returns into it would keep the handles' checks there.
            if (!query.goesOnAfter(thrown, pass, table, index, firstCommand)) {
                throw thrown;
            }
            return index + 1;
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
            for (int row = 0; row < tables[index].size(); ) {
                row = loop(body, query, pass, tables[index], row, tables[index].size());
            }
        }
        return index;
    }

    @Override
    <A> int accumulate(
            BiConsumer<A, ? super Row> body, A part, TableQuery query, long pass, Table table, int from, int to) {
        RowCursor row = newRow(query, pass, table);
        CommandBuffer commands = query.bufferIfRowsAreSkipped();
        int firstCommand = 0;
        int index = from;
        try {
            for (; index < to; index++) {
                if (commands != null) {
                    firstCommand = commands.size();
                }
                row.index = index;
                body.accept(part, row);
            }
            return to;
        } catch (Throwable thrown) {
            if (!query.goesOnAfter(thrown, pass, table, index, firstCommand)) {
                throw thrown;
            }
            return index + 1;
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
