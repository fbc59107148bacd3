package dev.heddle.internal.storage;

import java.util.ArrayList;
import java.util.List;

/**
 * The commands that {@link BulkChanges} applies together, numbered in the total order, and what its steps have worked
 * out about each.
 *
 * <p>A command stands for two entities: the one that it names or spawns, which is its <em>subject</em>, and the
 * <em>filler</em> from the end of the table that takes the row which the subject leaves. A <em>mover</em> is either of
 * them, as a number: twice the command's, plus one for the filler.
 */
public final class ChangeWindow {
    /** Adjacent commands of one list, which one thread takes at once. */
    static final class Piece {
        ChangeList list;

        /** Its commands' numbers in the window. */
        int start;

        int end;

        /** What to add to one of those to get the number in the list. */
        int shift;

        /** Whether the plan may have despawned any of its subjects. */
        boolean despawns;

        Piece(ChangeList list) {
            this.list = list;
        }
    }

    /** Short enough that the rows which it touches stay in the cache from one column to the next. */
    static final int PIECE = 256;

    /** The row of a mover that has none, or for which a later command answers. */
    static final int NO_ROW = -1;

    final List<Piece> pieces = new ArrayList<>();

    /** Counts the plans that have been made. */
    long serial;

    int pieceCount;
    int size;

    /** By command. See {@link Route}. */
    long[] routes = {};

    /** By mover: the row that it has now. */
    int[] rows = {};

    /** By command: the id of its filler, or for a spawn that of its subject. */
    long[] ids = {};

    /** By command: the row in which its filler's values are. */
    int[] fillerRows = {};

    /**
     * By command: the spare row in which its subject's values wait. If a later command has the same subject, it is the
     * number of that command instead.
     */
    int[] spareRows = {};

    /** Forgets the commands. */
    public void clear() {
        pieceCount = 0;
        size = 0;
    }

    public int size() {
        return size;
    }

    /** Appends some commands of a list. */
    public void add(ChangeList list, int from, int to) {
        for (int first = from; first < to; first += PIECE) {
            if (pieceCount == pieces.size()) {
                pieces.add(new Piece(list));
            }
            Piece piece = pieces.get(pieceCount++);
            piece.list = list;
            piece.start = size;
            piece.shift = first - size;
            size += Math.min(PIECE, to - first);
            piece.end = size;
        }
    }

    void makeRoom() {
        if (routes.length < size) {
            int capacity = Capacity.atLeast(size);
            rows = new int[2 * capacity];
            ids = new long[capacity];
            fillerRows = new int[capacity];
            spareRows = new int[capacity];
            routes = new long[capacity];
        }
    }

    /** Drops the commands from one on. */
    void cutAt(int command) {
        if (command < size) {
            pieceCount = indexOfPiece(command) + 1;
            pieces.get(pieceCount - 1).end = command;
            size = command;
        }
    }

    Piece pieceOf(int command) {
        return pieces.get(indexOfPiece(command));
    }

    private int indexOfPiece(int command) {
        int low = 0;
        for (int high = pieceCount - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (pieces.get(middle).end <= command) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static int subjectOf(int command) {
        return 2 * command;
    }

    static int fillerOf(int command) {
        return 2 * command + 1;
    }

    static int commandOf(int mover) {
        return mover >> 1;
    }

    static boolean isSubject(int mover) {
        return (mover & 1) == 0;
    }
}
