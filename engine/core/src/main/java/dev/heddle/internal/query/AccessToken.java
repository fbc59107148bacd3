package dev.heddle.internal.query;

import java.util.concurrent.ThreadLocalRandom;

/**
 * The number by which a row or batch proves that a handle may use it.
 *
 * <p>A handle must refuse a row of another query, a row that was kept from an earlier run or an ended loop, and in a
 * parallel loop some accesses to rows other than the loop's own. Testing each rule for each access would cost more than
 * the access. So all of them are folded into one number, and a handle makes one comparison.
 *
 * <p>Each query has a <em>level</em>, which starts at a random multiple of {@link #STEP} and rises by that with each
 * run of its system. A cursor's token is the level at which it was made, plus the flags below, and becomes
 * {@link #ENDED} with its loop. Each handle holds the {@linkplain #key keys} that it admits now. The system's thread
 * sets those as a run or a parallel loop begins and ends, and other threads only read them.
 *
 * <p>For example, a query is at level 800 and its parallel loop writes {@code Position}. The loop's rows have the token
 * 802, and the write handle admits only 802. A lookup in the loop's body gives a row with 801, so writing to that row
 * is refused. In the next run the level is 808, so a row that was kept is refused too.
 *
 * <p>Two queries' levels meet with a chance of about 2^-59, and then only a misuse goes unnoticed.
 */
public final class AccessToken {
    public static final long ENDED = -1;

    /** A key that no token has. */
    static final long NOBODY = -1;

    /** Flags a cursor that the body of a parallel loop made, by a lookup or an inner loop. */
    static final int INNER = 1;

    /** Flags a parallel loop's own cursor. */
    static final int OWN = 2;

    /** Flags a row that goes by its entity. No handle admits it before finding that entity. */
    static final int TRACKED = 4;

    /** How far a level rises with each run. */
    static final int STEP = 8;

    private AccessToken() {}

    static long firstLevel() {
        return ThreadLocalRandom.current().nextLong(1L << 59) * STEP;
    }

    /** The caller compares, since a branch here would share its profile with all handles. */
    public static long key(long token) {
        return token & ~INNER;
    }

    static boolean isLive(long queryLevel, long token) {
        return (token & -STEP) == queryLevel;
    }

    static boolean hasAny(long token, int flags) {
        return (token & flags) != 0;
    }
}
