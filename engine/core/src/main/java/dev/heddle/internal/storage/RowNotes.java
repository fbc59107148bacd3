package dev.heddle.internal.storage;

import static dev.heddle.internal.storage.ChangeWindow.NO_ROW;
import static dev.heddle.internal.storage.ChangeWindow.fillerOf;
import static dev.heddle.internal.storage.ChangeWindow.isSubject;

/**
 * How a plan keeps track of who is in which row. It uses the tables' own columns of ids, which costs no memory.
 *
 * <p>Where a row has been touched, a <em>note</em> replaces the id in its cell. It says which mover is in that row now,
 * and which mover the row's first occupant has become. A note has a bit set that no id's slot has. {@link ValueMover}
 * puts ids back.
 */
final class RowNotes {
    private static final long NOTE = 1L << 31;
    private static final long OCCUPANT = NOTE - 1;

    // What a row's first occupant is, if it is no mover.
    static final int UNMOVED = -1;

    /** It is even, as a subject is. */
    static final int DESPAWNED = -2;

    private final ChangeWindow window;

    RowNotes(ChangeWindow window) {
        this.window = window;
    }

    static boolean isNote(long cell) {
        return (cell & NOTE) != 0;
    }

    static int firstOccupantOf(Table table, int row) {
        // In a table that has no notes, this spares a miss of the cache.
        if (table.rowsBeforePlan < 0) {
            return UNMOVED;
        }
        long cell = table.ids[row];
        return !isNote(cell) ? UNMOVED : (int) (cell >> Integer.SIZE);
    }

    static void noteFirstOccupant(Table table, int row, int mover) {
        table.ids[row] = withFirstOccupant(table.ids[row], mover);
    }

    static long withFirstOccupant(long cell, int mover) {
        return (long) mover << Integer.SIZE | NOTE | (cell & OCCUPANT);
    }

    static void noteOccupant(long[] ids, int row, int mover) {
        ids[row] = (ids[row] & ~OCCUPANT) | NOTE | mover;
    }

    /**
     * The row that a subject is about to leave, given the cell of its first row. It has none if it was a subject
     * before.
     */
    int takeRow(long cell, int firstRow) {
        if (!isNote(cell)) {
            return firstRow;
        }
        int mover = (int) (cell >> Integer.SIZE);
        if (isSubject(mover)) {
            return NO_ROW;
        }
        int row = window.rows[mover];
        window.rows[mover] = NO_ROW;
        return row;
    }

    /** Gives a row that a command has emptied to whoever is in the last. */
    void fill(int command, long[] ids, int row, int last) {
        if (row == last) {
            return;
        }
        long cell = ids[last];
        int filler = (int) (cell & OCCUPANT);
        if (!isNote(cell)) {
            filler = fillerOf(command);
            window.ids[command] = cell;
            window.fillerRows[command] = last;
            ids[last] = withFirstOccupant(cell, filler);
        }
        window.rows[filler] = row;
        noteOccupant(ids, row, filler);
    }
}
