package dev.heddle.internal.storage;

/**
 * What a command of a {@link ChangeWindow} does, in one number. The high half is the number of its {@link Transition},
 * and the low half is the row that its subject had before the window.
 *
 * <p>Until its transition has a number, the high half tells its subject's table instead. If an earlier command of the
 * window has moved the same subject, the low half tells the first that did.
 */
final class Route {
    /** The command must be applied by itself. */
    static final long STOP = -1;

    /** Its subject is dead. */
    static final long SKIP = -2;

    /** There is nothing to do for it. */
    static final long NOTHING = -3;

    /** In place of a spawn's row, if its id is reserved. */
    static final int RESERVED = 1;

    private static final long UNNUMBERED = 1L << 62;

    private Route() {}

    static long of(int transition, int row) {
        return (long) transition << Integer.SIZE | Integer.toUnsignedLong(row);
    }

    /** Takes a {@link RowAddress}, whose table is -1 for a spawn. */
    static long unnumbered(long address) {
        return UNNUMBERED | address;
    }

    static long following(int transition, int firstCommand) {
        return of(transition, ~firstCommand);
    }

    /** Whether it is none of the three constants. */
    static boolean leadsAnywhere(long route) {
        return route >= 0;
    }

    static boolean isNumbered(long route) {
        return route < UNNUMBERED;
    }

    static int transition(long route) {
        return (int) (route >>> Integer.SIZE);
    }

    static int table(long unnumbered) {
        return RowAddress.table(unnumbered - UNNUMBERED);
    }

    static int row(long route) {
        return (int) route;
    }

    /** Whether two routes have one transition, and both follow or both do not. */
    static boolean areAlike(long route, long other) {
        return (route ^ other) >>> (Integer.SIZE - 1) == 0;
    }

    static boolean follows(long route) {
        return row(route) < 0;
    }

    /** The first command that moved the subject of a command with this route. */
    static int firstCommand(long route, int command) {
        return follows(route) ? ~row(route) : command;
    }
}
