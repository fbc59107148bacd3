package dev.heddle.internal.query;

import dev.heddle.Commands;
import dev.heddle.internal.storage.Table;

/**
 * What rows and batches share: their query, their table, and their {@link Pass}.
 *
 * <p>A loop's cursor is allocated nowhere if the compiler can see all its uses, so error paths are given its fields,
 * never the cursor itself.
 */
abstract class Cursor {

    /** Not final, since the barrier that a final field brings would keep the compiler from simplifying a loop. */
    TableQuery query;

    long pass;
    Table table;

    Cursor(TableQuery query, long pass, Table table) {
        this.query = query;
        this.pass = pass;
        this.table = table;
    }

    final void requireLive() {
        if (!Pass.isLive(query.level, pass)) {
            throw query.stale(pass);
        }
    }

    public final Commands commands() {
        requireLive();
        return query.commands();
    }
}
