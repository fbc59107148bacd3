package dev.heddle.internal.query;

import dev.heddle.Commands;
import dev.heddle.internal.storage.Table;

/**
 * What rows and batches share: their query, their table, and their {@link AccessToken}.
 *
 * <p>A loop's cursor is allocated nowhere if the compiler can see all its uses, so error paths are given its fields,
 * never the cursor itself.
 */
public abstract class Cursor {

    /** Not final, since the barrier that a final field brings would keep the compiler from simplifying a loop. */
    public TableQuery query;

    public long token;
    public Table table;

    Cursor(TableQuery query, long token, Table table) {
        this.query = query;
        this.token = token;
        this.table = table;
    }

    public final void requireLive() {
        if (!AccessToken.isLive(query.level, token)) {
            throw query.stale(token);
        }
    }

    public final Commands commands() {
        requireLive();
        return query.commands();
    }
}
