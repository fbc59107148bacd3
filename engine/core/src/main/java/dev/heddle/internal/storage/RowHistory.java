package dev.heddle.internal.storage;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Notes which entity each row of a table held before it was overwritten or vacated, so that {@link EarlierRows} can
 * work out what the table was like.
 *
 * <p>Nobody says when an iterator is abandoned, so a history ends by itself. Once it is longer than the table, it keeps
 * a copy of the table's ids and takes no more notes. That copy costs no more than the changes that led to it.
 */
final class RowHistory {
    private static final int SHORTEST = 64;

    private final Table table;

    /** Pairs of a row and the id that it held, oldest first. */
    private final LongArrayList notes = new LongArrayList();

    private long @Nullable [] finalIds;

    RowHistory(Table table) {
        this.table = table;
    }

    /** The present moment, for {@link #idsAt}. */
    int now() {
        return notes.size();
    }

    void add(int row, long id) {
        notes.addLong(row);
        notes.addLong(id);
    }

    boolean isLongerThanACopy() {
        return notes.size() > Math.max(SHORTEST, table.size());
    }

    void end() {
        finalIds = table.copyOfIds();
    }

    /** The ids that some rows held at an earlier moment, at which the table had all those rows. */
    long[] idsAt(int moment, int from, int to) {
        long[] ids = new long[to - from];
        int stillThere = Math.min(to, finalIds == null ? table.size() : finalIds.length);
        for (int row = from; row < stillThere; row++) {
            ids[row - from] = finalIds == null ? table.idAt(row) : finalIds[row];
        }
        for (int note = notes.size() - 2; note >= moment; note -= 2) {
            int row = (int) notes.getLong(note);
            if (row >= from && row < to) {
                ids[row - from] = notes.getLong(note + 1);
            }
        }
        return ids;
    }
}
