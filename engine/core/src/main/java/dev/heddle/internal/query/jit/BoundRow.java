package dev.heddle.internal.query.jit;

import dev.heddle.internal.query.RowCursor;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Table;

/**
 * A loop's row that holds its table's arrays in fields of its own. {@link BoundRowGenerator} writes the subclasses.
 *
 * <p>The compiler moves loads out of a loop only until the body makes a call, or makes a record in a branch. The fields
 * of an object that it never allocates stay in registers regardless.
 */
abstract class BoundRow extends RowCursor {
    BoundRow(TableQuery query, long token, Table table) {
        super(query, token, table, -1, IdAllocator.NONE);
    }

    /** Whether it holds the arrays of that class of store, which the other two methods need. */
    abstract boolean holds(Class<?> storeClass);

    abstract Object read(int row, Class<?> storeClass);

    abstract void write(int row, Object value, Class<?> storeClass);
}
