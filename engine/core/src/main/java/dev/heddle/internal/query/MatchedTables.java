package dev.heddle.internal.query;

import dev.heddle.internal.storage.Capacity;
import dev.heddle.internal.storage.RowAddress;
import dev.heddle.internal.storage.Table;
import dev.heddle.internal.storage.Tables;
import java.util.Arrays;

/**
 * The tables that match a query, brought up to date on use.
 *
 * <p>Tables come and go only under exclusive access, but several threads of a parallel loop may be the first to use a
 * query afterwards. Each then builds an equal snapshot, and its final fields make it safe to publish through a race.
 *
 * <p>A snapshot takes over the arrays of the one before it while they have room, so that a new table costs the same
 * however many there are. Threads that race to extend an array write the same tables to the same places.
 */
public final class MatchedTables {
    /** In {@code byIndex}, table {@code i} is at {@code i + 1}, so that a dead entity's -1 needs no test of its own. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Snapshot(Table[] matches, int matchCount, Table[] byIndex, int tablesSeen, long trims) {
        public boolean isCurrent(Tables tables) {
            return trims == tables.trims() && tablesSeen == tables.count();
        }

        /** The table of a {@link RowAddress} if it is a match, or else {@link Table#NONE}. */
        public Table at(long address) {
            int at = RowAddress.table(address) + 1;
            return at < byIndex.length ? byIndex[at] : Table.NONE;
        }
    }

    private static final Snapshot NOTHING_SEEN = new Snapshot(new Table[0], 0, new Table[] {Table.NONE}, 0, 0);

    private final Tables tables;
    private final Terms terms;
    private Snapshot snapshot = NOTHING_SEEN;

    MatchedTables(Tables tables, Terms terms) {
        this.tables = tables;
        this.terms = terms;
    }

    /** The matches in the order of their creation. The array must not be changed. */
    public Table[] get() {
        Snapshot known = current();
        return known.matches.length == known.matchCount ? known.matches : dropSpareRoom(known);
    }

    /** Only loops need this, and they take longer over the matches than the copy does. */
    private Table[] dropSpareRoom(Snapshot known) {
        Table[] exact = Arrays.copyOf(known.matches, known.matchCount);
        snapshot = new Snapshot(exact, exact.length, known.byIndex, known.tablesSeen, known.trims);
        return exact;
    }

    /** The latest snapshot, which may be out of date. */
    public Snapshot latest() {
        return snapshot;
    }

    public Snapshot current() {
        Snapshot known = snapshot;
        return known.isCurrent(tables) ? known : refresh(known);
    }

    /** Lets go of tables that a trim may have dropped. */
    void forget() {
        snapshot = NOTHING_SEEN;
    }

    private Snapshot refresh(Snapshot stale) {
        Snapshot known = stale.trims == tables.trims() ? stale : NOTHING_SEEN;
        Table[] matches = known.matches;
        int count = known.matchCount;
        Table[] byIndex = known.byIndex;
        for (int index = known.tablesSeen; index < tables.count(); index++) {
            Table table = tables.get(index);
            if (terms.matches(table)) {
                matches = withRoomAt(count, matches);
                matches[count++] = table;
                byIndex = withRoomAt(index + 1, byIndex);
                byIndex[index + 1] = table;
            }
        }
        Snapshot fresh = new Snapshot(matches, count, byIndex, tables.count(), tables.trims());
        snapshot = fresh;
        return fresh;
    }

    private static Table[] withRoomAt(int index, Table[] array) {
        if (index < array.length) {
            return array;
        }
        Table[] longer = Arrays.copyOf(array, Capacity.atLeast(index + 1));
        Arrays.fill(longer, array.length, longer.length, Table.NONE);
        return longer;
    }
}
