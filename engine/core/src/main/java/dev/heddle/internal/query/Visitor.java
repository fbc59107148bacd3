package dev.heddle.internal.query;

import dev.heddle.internal.storage.Table;

/**
 * Runs one kind of loop body over adjacent rows of a table.
 *
 * @param <B> the kind of body
 */
interface Visitor<B> {
    /** Visits the rows. Whether a parallel loop is running goes apart from the pass, since the loop may be an enclosing one. */
    void visit(B body, TableQuery query, long pass, boolean parallel, Table table, int from, int to);
}
