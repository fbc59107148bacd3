package dev.heddle.internal.query;

import dev.heddle.Row;
import dev.heddle.internal.column.ClassCache;
import dev.heddle.internal.column.Copies;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The innermost row loops for one class of body: a copy of {@link RowLoopTemplate}, shared by all worlds.
 *
 * <p>They are called through method handles that are not constants, which the compiler never inlines. Inlined into a
 * frame's long chain of calls, a loop would reach the depth limit and lose the inlining of its own body.
 */
final class RowLoop implements Visitor<Consumer<? super Row>> {
    /** Short enough that the loop method is called often, and so is compiled whole rather than on the stack. */
    private static final int ROWS_PER_CALL = 4096;

    /** Below this a call costs as much as the rows. Above it, a loop on its own is compiled to wider vectors. */
    private static final int SMALL_TABLE_ROWS = 256;

/** About as many small tables as the nearest cache holds. */
private static final int TABLES_PER_GROUP = 32;

    private static final MethodType VISIT = MethodType.methodType(
            void.class, Consumer.class, TableQuery.class, long.class, Table.class, int.class, int.class);
    private static final MethodType VISIT_SMALL =
            MethodType.methodType(int.class, Consumer.class, TableQuery.class, long.class, Table[].class, int.class, int.class);
    private static final MethodType ACCUMULATE =
            VISIT.changeParameterType(0, BiConsumer.class).insertParameterTypes(1, Object.class);
    private static final Copies COPIES = new Copies(MethodHandles.lookup(), RowLoopTemplate.class);
    private static final ClassCache<RowLoop> LOOPS = new ClassCache<>(RowLoop::new);

    final Class<?> bodyClass;
    private final MethodHandle loop;
    private final MethodHandle smallTablesLoop;
    private final MethodHandle accumulation;

    private RowLoop(Class<?> bodyClass) {
        this.bodyClass = bodyClass;
        Class<?> copy = COPIES.define(bodyClass);
        try {
            loop = MethodHandles.lookup().findStatic(copy, "visit", VISIT);
            smallTablesLoop = MethodHandles.lookup().findStatic(copy, "visitSmall", VISIT_SMALL);
            accumulation = MethodHandles.lookup().findStatic(copy, "accumulate", ACCUMULATE);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot find its own loop", impossible);
        }
    }

    static RowLoop of(Class<?> bodyClass) {
        return LOOPS.get(bodyClass);
    }

    @Override
    public void visit(Consumer<? super Row> body, TableQuery query, long pass, Table table, int from, int to) {
        try {
            for (int start = from; start < to; start += ROWS_PER_CALL) {
                loop.invokeExact(body, query, pass, table, start, Math.min(to, start + ROWS_PER_CALL));
            }
        } catch (Throwable fromBody) {
            throw RowLoop.<RuntimeException>asItIs(fromBody);
        }
    }

    /** Visits every row of some tables. */
    void visitTables(Consumer<? super Row> body, TableQuery query, long pass, Table[] tables) {
        for (int first = 0; first < tables.length; first += TABLES_PER_GROUP) {
            int end = Math.min(tables.length, first + TABLES_PER_GROUP);
            if (tables.length > TABLES_PER_GROUP) {
                query.prefetch(tables, first, end);
            }
            visitGroup(body, query, pass, tables, first, end);
        }
    }

    private void visitGroup(Consumer<? super Row> body, TableQuery query, long pass, Table[] tables, int first, int end) {
        try {
            for (int index = first; index < end; ) {
                Table table = tables[index];
                if (isSmall(table)) {
                    index = (int) smallTablesLoop.invokeExact(body, query, pass, tables, index, end);
                } else {
                    visit(body, query, pass, table, 0, table.size());
                    index++;
                }
            }
        } catch (Throwable fromBody) {
            throw RowLoop.<RuntimeException>asItIs(fromBody);
        }
    }

    static boolean isSmall(Table table) {
        return table.size() < SMALL_TABLE_ROWS;
    }

    <A> void accumulate(
            BiConsumer<A, ? super Row> body, A part, TableQuery query, long pass, Table table, int from, int to) {
        try {
            accumulation.invokeExact(body, (Object) part, query, pass, table, from, to);
        } catch (Throwable fromBody) {
            throw RowLoop.<RuntimeException>asItIs(fromBody);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> RuntimeException asItIs(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
