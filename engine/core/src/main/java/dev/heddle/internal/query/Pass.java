package dev.heddle.internal.query;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The number by which a row or batch proves its rights, so that one comparison enforces all the rules on a handle's use.
 *
 * <p>Each query has a <em>level</em>, which starts at a random number and rises with each run of its system. A pass is the level
 * at which its cursor was made, plus the cursor's kind. A handle {@linkplain #admits admits} the passes just above a level of its
 * own, which is the query's unless a parallel loop restricts it. So it refuses the rows of other queries, of other runs and of
 * ended loops alike. Two queries' levels meet with a chance of about 2^-57, and then only a misuse goes unnoticed.
 */
final class Pass {
    static final long ENDED = -1;

    /** The kind of a cursor that was made outside any parallel loop. */
    static final int OUTSIDE = 0;

    /** The kind of a cursor that the body of a parallel loop made, by a lookup or an inner loop. */
    static final int INNER = 1;

    /** The kind of a parallel loop's own cursor. A handle this far above the query's level admits no other. */
    static final int OWN = 2;

    /** Added for a row that goes by its entity, which handles must then find. No handle admits it without that. */
    static final int TRACKED = 8;

    /** A handle this far above the query's level admits nothing. */
    static final int NOBODY = 16;

    /** How far a level rises with each run. */
    static final int STEP = 32;

    private static final int KIND = 3;

    private Pass() {}

    static long firstLevel() {
        return ThreadLocalRandom.current().nextLong(1L << 57) * STEP;
    }

    static boolean admits(long handleLevel, long pass) {
        return ((pass - handleLevel) & ~KIND) == 0;
    }

    static boolean isLive(long queryLevel, long pass) {
        return (pass & -STEP) == queryLevel;
    }

    static int kindOf(long pass) {
        return (int) pass & KIND;
    }

    static boolean isTracked(long pass) {
        return (pass & TRACKED) != 0;
    }
}
