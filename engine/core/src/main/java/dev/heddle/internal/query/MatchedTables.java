package dev.heddle.internal.query;

import dev.heddle.internal.storage.Place;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tables that match a query, brought up to date on use.
 *
 * <p>Tables come and go only under exclusive access, but several threads of a parallel loop may be the first to use a
 * query afterwards. Each then builds an equal snapshot, and its final fields make it safe to publish through a race.
 */
final class MatchedTables {
    /** In {@code byIndex}, table {@code i} is at {@code i + 1}, so that a dead entity's -1 needs no test of its own. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Snapshot(Table[] matches, Table[] byIndex, int tablesSeen, long trims) {}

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

    /** The table of a {@link Place} if it is a match, or else {@link Table#NONE}. */
    Table at(long place) {
        Table[] byIndex = current().byIndex;
        int at = Place.table(place) + 1;
        return at < byIndex.length ? byIndex[at] : Table.NONE;
    }

    private Snapshot current() {
        Snapshot known = snapshot;
        return known.trims == tables.trims() && known.tablesSeen == tables.count() ? known : refresh(known);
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
