package dev.heddle.internal.query;

import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.Table;

/**
 * A visitor that has work to do before its parallel loop starts.
 *
 * @param <B> the kind of body
 */
public interface PreparedVisitor<B> extends Visitor<B> {
    /**
     * Hears of the loop's rows, which are those of some tables laid end to end.
     *
     * @param loop the query's loops for the class of the body
     */
    void prepare(RunContext context, Table[] tables, int rows, RowLoop loop);
}
