package dev.heddle.internal.query.jit;

import dev.heddle.Row;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.query.AccessToken;
import dev.heddle.internal.query.PlainRow;
import dev.heddle.internal.query.PresenceTerm;
import dev.heddle.internal.query.RowCursor;
import dev.heddle.internal.query.RowLoop;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The loops that {@link LoopClasses} copies. See {@link TemplateSpecializer} for what a template may contain. */
final class RowLoopTemplate extends RowLoop {
    /** Null if the loop's rows are plain. */
    private static final @Nullable MethodHandle BOUND_ROWS =
            TemplateSpecializer.classData(MethodHandles.lookup(), MethodHandle.class);

    RowLoopTemplate(Class<?> bodyClass, @Nullable RowLoop earlier, int[] boundIds) {
        super(bodyClass, earlier, boundIds);
    }

    @Override
    protected int loop(Consumer<? super Row> body, TableQuery query, long token, Table table, int from, int to) {
        // Created here, so that with the body inlined the cursor's fields live in registers.
        RowCursor row = newRow(query, token, table);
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
            if (!query.goesOnAfter(thrown, token, table, index, firstCommand)) {
                throw thrown;
            }
            return index + 1;
        } finally {
            row.token = AccessToken.ENDED;
            if (row.stamped) {
                query.stampBlocks(table, from, to);
            }
        }
    }

    @Override
    protected int loopPresent(Consumer<? super Row> body, TableQuery query, long token, Table table, int from, int to) {
        RowCursor row = newRow(query, token, table);
        CommandBuffer commands = query.bufferIfRowsAreSkipped();
        int firstCommand = 0;
        int index = from;
        try {
            for (int start = from; start < to; start = PresenceTerm.endOfWord(start)) {
                for (long bits = query.filter.presence.passing(table, start, to); bits != 0; bits &= bits - 1) {
                    if (commands != null) {
                        firstCommand = commands.size();
                    }
                    index = PresenceTerm.firstRowOf(bits, start);
                    row.index = index;
                    body.accept(row);
                }
            }
            return to;
        } catch (Throwable thrown) {
            if (!query.goesOnAfter(thrown, token, table, index, firstCommand)) {
                throw thrown;
            }
            return index + 1;
        } finally {
            row.token = AccessToken.ENDED;
        }
    }

    @Override
    protected int loopSmall(
            Consumer<? super Row> body, TableQuery query, long token, Table[] tables, int first, int end) {
        int index = first;
        for (; index < end && isSmall(tables[index]); index++) {
            int size = tables[index].size();
            int next = size == 0 ? 0 : loop(body, query, token, tables[index], 0, size);
            if (next < size) {
                // A row has thrown. A loop here instead would cost every small table its setup.
                visit(body, query, token, tables[index], next, size);
            }
        }
        return index;
    }

    @Override
    protected <A> int accumulate(
            BiConsumer<A, ? super Row> body, A part, TableQuery query, long token, Table table, int from, int to) {
        RowCursor row = newRow(query, token, table);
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
            if (!query.goesOnAfter(thrown, token, table, index, firstCommand)) {
                throw thrown;
            }
            return index + 1;
        } finally {
            row.token = AccessToken.ENDED;
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The store holds that type.
    public <T> void deliver(
            BiConsumer<? super Row, T> body,
            Store messages,
            long[] deliveries,
            int offset,
            TableQuery query,
            long token,
            Table table,
            int from,
            int to) {
        RowCursor row = newRow(query, token, table);
        CommandBuffer commands = query.bufferIfRowsAreSkipped();
        int firstCommand = 0;
        try {
            // The same row goes on after a message that throws, so that its random numbers do not start again.
            for (int at = from; at < to; at++) {
                try {
                    for (; at < to; at++) {
                        if (commands != null) {
                            firstCommand = commands.size();
                        }
                        row.index = (int) (deliveries[at] >>> Integer.SIZE) - offset;
                        body.accept(row, (T) messages.get((int) deliveries[at]));
                    }
                } catch (Throwable thrown) {
                    int message = (int) deliveries[at];
                    if (!query.goesOnAfterMessage(
                            thrown, table, row.index, messages.get(message), message, firstCommand)) {
                        throw thrown;
                    }
                }
            }
        } finally {
            row.token = AccessToken.ENDED;
        }
    }

    private RowCursor newRow(TableQuery query, long token, Table table) {
        if (BOUND_ROWS == null) {
            return new PlainRow(query, token, table);
        }
        try {
            Object row = BOUND_ROWS.invokeExact(query, token, table, boundIds);
            return (RowCursor) row;
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError("Heddle cannot construct its own row", impossible);
        }
    }
}
