package dev.heddle.internal.query;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The number by which a row or batch proves its rights, so that one comparison enforces all the rules on a handle's
 * use.
 *
 * <p>Each query has a <em>level</em>, which starts at a random number and rises with each run of its system. A pass is
 * the level at which its cursor was made, plus flags. A handle admits a row whose {@link #key} equals its own, and so
 * refuses the rows of other queries, of other runs and of ended loops alike. Two queries' levels meet with a chance of
 * about 2^-59, and then only a misuse goes unnoticed.
 */
final class Pass {
    static final long ENDED = -1;

    /** A key that no pass has. */
    static final long NOBODY = -1;

    /** Flags a cursor that the body of a parallel loop made, by a lookup or an inner loop. */
    static final int INNER = 1;

    /** Flags a parallel loop's own cursor. */
    static final int OWN = 2;

    /** Flags a row that goes by its entity. No handle admits it before finding that entity. */
    static final int TRACKED = 4;

    /** How far a level rises with each run. */
    static final int STEP = 8;

    private Pass() {}

    static long firstLevel() {
        return ThreadLocalRandom.current().nextLong(1L << 59) * STEP;
    }

    /** The caller compares, since a branch here would share its profile with all handles. */
    static long key(long pass) {
        return pass & ~INNER;
    }

    static boolean isLive(long queryLevel, long pass) {
        return (pass & -STEP) == queryLevel;
    }

    static boolean hasAny(long pass, int flags) {
        return (pass & flags) != 0;
    }
}
