package dev.heddle.internal.query;

import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The tables that match a query, brought up to date on use.
 *
 * <p>Tables come and go only under exclusive access, but several threads of a parallel loop may be the first to use a
 * query afterwards. Each then builds an equal snapshot, and its final fields make it safe to publish through a race.
 */
final class MatchedTables {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Snapshot(Table[] matches, int tablesSeen, long trims) {}

    private static final Snapshot NOTHING_SEEN = new Snapshot(new Table[0], 0, 0);

    private final Tables tables;
    private final Terms terms;
    private Snapshot snapshot = NOTHING_SEEN;

    MatchedTables(Tables tables, Terms terms) {
        this.tables = tables;
        this.terms = terms;
    }

    /** The matches in the order of their creation. The array must not be changed. */
    Table[] get() {
        Snapshot known = snapshot;
        if (known.trims != tables.trims()) {
            return refresh(NOTHING_SEEN);
        }
        return known.tablesSeen == tables.count() ? known.matches : refresh(known);
    }

    /** Lets go of tables that a trim may have dropped. */
    void forget() {
        snapshot = NOTHING_SEEN;
    }

    private Table[] refresh(Snapshot known) {
        long trims = tables.trims();
        int count = tables.count();
        List<Table> matches = new ArrayList<>(Arrays.asList(known.matches));
        for (int index = known.tablesSeen; index < count; index++) {
            if (terms.matches(tables.get(index))) {
                matches.add(tables.get(index));
            }
        }
        Snapshot fresh = new Snapshot(matches.toArray(Table[]::new), count, trims);
        snapshot = fresh;
        return fresh.matches;
    }
}
