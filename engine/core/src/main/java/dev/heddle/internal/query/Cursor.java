package dev.heddle.internal.query;

import dev.heddle.Commands;
import dev.heddle.internal.storage.Table;

/**
 * What rows and batches share: their query, their table, and the pass that {@link Scope} explains.
 *
 * <p>A loop's cursor is allocated nowhere if the compiler can see all its uses, so error paths are given its fields, never
 * the cursor itself.
 */
abstract class Cursor {
    static final long ENDED = -1;

    /** The lane of a cursor that was made outside any parallel loop. */
    static final int SEQUENTIAL = -1;

    /** The lane of a cursor that the body of a parallel loop made, by a lookup or an inner loop. */
    static final int INNER = -2;

    final TableQuery query;

    /** The scheduler's lane if this is a parallel loop's own cursor, or one of the constants. */
    final int lane;

    long pass;
    Table table;

    Cursor(TableQuery query, long pass, int lane, Table table) {
        this.query = query;
        this.pass = pass;
        this.lane = lane;
        this.table = table;
    }

    final void requireLive() {
        if (pass < query.level) {
            throw query.stale(pass);
        }
    }

    public final Commands commands() {
        requireLive();
        return query.commands();
    }
}
