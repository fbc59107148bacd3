package dev.heddle.internal.query;

import dev.heddle.internal.storage.Place;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that match a query, brought up to date on use.
 *
 * <p>Tables come and go only under exclusive access, but several threads of a parallel loop may be the first to use a
 * query afterwards. Each then builds an equal snapshot, and its final fields make it safe to publish through a race.
 */
final class MatchedTables {
    /** In {@code byIndex}, table {@code i} is at {@code i + 1}, so that a dead entity's -1 needs no test of its own. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Snapshot(Table[] matches, Table[] byIndex, int tablesSeen, long trims) {
        boolean isCurrent(Tables tables) {
            return trims == tables.trims() && tablesSeen == tables.count();
        }

        /** The table of a {@link Place} if it is a match, or else {@link Table#NONE}. */
        Table at(long place) {
            int at = Place.table(place) + 1;
            return at < byIndex.length ? byIndex[at] : Table.NONE;
        }
    }

    private static final Snapshot NOTHING_SEEN = new Snapshot(new Table[0], new Table[] {Table.NONE}, 0, 0);

    private final Tables tables;
    private final Terms terms;
    private Snapshot snapshot = NOTHING_SEEN;

    MatchedTables(Tables tables, Terms terms) {
        this.tables = tables;
        this.terms = terms;
    }

    /** The matches in the order of their creation. The array must not be changed. */
    Table[] get() {
        return current().matches;
    }

    /** The one match that has rows, {@link Table#NONE} if none has, or null if several have. */
    @Nullable
    Table onlyOneWithRows() {
        Table only = Table.NONE;
        for (Table table : get()) {
            if (table.size() > 0) {
                if (only != Table.NONE) {
                    return null;
                }
                only = table;
            }
        }
        return only;
    }

    /** The latest snapshot, which may be out of date. */
    Snapshot latest() {
        return snapshot;
    }

    Snapshot current() {
        Snapshot known = snapshot;
        return known.isCurrent(tables) ? known : refresh(known);
    }

    /** Lets go of tables that a trim may have dropped. */
    void forget() {
        snapshot = NOTHING_SEEN;
    }

    private Snapshot refresh(Snapshot stale) {
        Snapshot known = stale.trims == tables.trims() ? stale : NOTHING_SEEN;
        List<Table> added = IntStream.range(known.tablesSeen, tables.count())
                .mapToObj(tables::get)
                .filter(terms::matches)
                .toList();
        Table[] matches = known.matches;
        Table[] byIndex = known.byIndex;
        if (!added.isEmpty()) {
            matches = Stream.concat(Arrays.stream(matches), added.stream()).toArray(Table[]::new);
            byIndex = Arrays.copyOf(byIndex, added.get(added.size() - 1).index() + 2);
            Arrays.fill(byIndex, known.byIndex.length, byIndex.length, Table.NONE);
            for (Table table : added) {
                byIndex[table.index() + 1] = table;
            }
        }
        Snapshot fresh = new Snapshot(matches, byIndex, tables.count(), tables.trims());
        snapshot = fresh;
        return fresh;
    }
}
