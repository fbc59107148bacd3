package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.storage.Table;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One query's innermost row loops for one class of body. The subclass is generated. */
public abstract class RowLoop implements Visitor<Consumer<? super Row>> {
    /** Short enough that the loop method is called often, and so is compiled whole rather than on the stack. */
    private static final int ROWS_PER_CALL = 4096;

    /** Below this a call costs as much as the rows. Above it, a loop on its own is compiled to wider vectors. */
    private static final int SMALL_TABLE_ROWS = 256;

    /** About as many small tables as the nearest cache holds. */
    private static final int TABLES_PER_GROUP = 32;

    final Class<?> bodyClass;

    /** The query's loop for another class of body. */
    final @Nullable RowLoop earlier;

    /** The types whose arrays its rows hold. */
    public final int[] boundIds;

    public RowLoop(Class<?> bodyClass, @Nullable RowLoop earlier, int[] boundIds) {
        this.bodyClass = bodyClass;
        this.earlier = earlier;
        this.boundIds = boundIds;
    }

    /** Visits rows up to the end or one that throws and is passed over, and returns the row to go on with. */
    protected abstract int loop(
            Consumer<? super Row> body, TableQuery query, long token, Table table, int from, int to);

    /** Like {@link #loop}, for the rows that pass the query's {@link PresenceTerm}. */
    protected abstract int loopPresent(
            Consumer<? super Row> body, TableQuery query, long token, Table table, int from, int to);

    /** Visits whole tables up to the end or the first that is not small, and returns that index. */
    protected abstract int loopSmall(
            Consumer<? super Row> body, TableQuery query, long token, Table[] tables, int first, int end);

    /** Returns as {@link #loop} does. */
    protected abstract <A> int accumulate(
            BiConsumer<A, ? super Row> body, A part, TableQuery query, long token, Table table, int from, int to);

    /**
     * Passes messages to rows of one table.
     *
     * @param deliveries each has a row plus {@code offset} in its high half, and a message's index in its low half
     */
    public abstract <T> void deliver(
            BiConsumer<? super Row, T> body,
            Store messages,
            long[] deliveries,
            int offset,
            TableQuery query,
            long token,
            Table table,
            int from,
            int to);

    @Override
    public final void visit(Consumer<? super Row> body, TableQuery query, long token, Table table, int from, int to) {
        for (int start = from; start < to; ) {
            start = loop(body, query, token, table, start, Math.min(to, start + ROWS_PER_CALL));
        }
    }

    /**
     * Visits the rows that pass the query's {@link PresenceTerm}, and returns their number. They seldom lie in long
     * runs, and a call for each run would cost more than its rows.
     */
    final int visitPresent(Consumer<? super Row> body, TableQuery query, long token, Table table, int from, int to) {
        int rows = query.filter.presence.count(table, from, to);
        if (rows == to - from) {
            visit(body, query, token, table, from, to);
        } else {
            for (int start = from; rows > 0 && start < to; ) {
                start = loopPresent(body, query, token, table, start, Math.min(to, start + ROWS_PER_CALL));
            }
        }
        return rows;
    }

    /** Visits every row of some tables. */
    final void visitTables(Consumer<? super Row> body, TableQuery query, long token, Table[] tables) {
        for (int index = 0; index < tables.length; ) {
            int end = Math.min(tables.length, index + TABLES_PER_GROUP);
            if (tables.length > TABLES_PER_GROUP) {
                query.prefetch(tables, index, end);
            }
            while (index < end) {
                if (isSmall(tables[index])) {
                    index = loopSmall(body, query, token, tables, index, end);
                } else {
                    visit(body, query, token, tables[index], 0, tables[index].size());
                    index++;
                }
            }
        }
    }

    protected static boolean isSmall(Table table) {
        return table.size() < SMALL_TABLE_ROWS;
    }
}
