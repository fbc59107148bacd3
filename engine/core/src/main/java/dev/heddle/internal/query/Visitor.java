package dev.heddle.internal.query;

import dev.heddle.internal.storage.Table;

/**
 * Runs one kind of loop body over adjacent rows of a table.
 *
 * @param <B> the kind of body
 */
public interface Visitor<B> {

    void visit(B body, TableQuery query, long token, Table table, int from, int to);
}
