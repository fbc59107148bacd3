package dev.heddle.scheduler;

import java.util.Arrays;

/**
 * The unclaimed chunks of a loop, as one adjacent range for each thread. A thread claims from the front of its own
 * range, and then from the back of the others. So threads seldom meet at a word, and a lane mostly gets the chunks that
 * it had in the last loop over the same data, which are still in its cache.
 *
 * <p>A range's next chunk and its end share one word, so a claim is valid even for a helper that arrives from an
 * earlier run. Writing that word publishes the owner's state to whoever claims.
 */
final class ChunkRanges {
    /** No claim is empty, so none is this. */
    static final long NONE = 0;

    /** A claim takes this part of what is left of a range: few claims at first, and small ones to finish together. */
    private static final int CLAIMS_PER_RANGE = 4;

    private final Counter[] ranges;

    // A helper from an earlier run may read old values, which only changes where it looks and how much it takes.
    private int count;
    private int shortestClaim = 1;

    ChunkRanges(int most) {
        ranges = new Counter[most];
        Arrays.setAll(ranges, index -> new Counter());
    }

    /** Offers some chunks in so many ranges. All earlier ones must have been claimed. */
    void divide(int from, int to, int newCount, int newShortestClaim) {
        count = newCount;
        shortestClaim = newShortestClaim;
        long length = (long) to - from;
        for (int index = 0; index < newCount; index++) {
            ranges[index].publish(
                    span(from + (int) (length * index / newCount), from + (int) (length * (index + 1) / newCount)));
        }
    }

    int count() {
        return count;
    }

    /** Takes some chunks of a range, as a span, or returns {@link #NONE} if it is empty. */
    long claim(int index, boolean fromFront) {
        Counter range = ranges[index];
        while (true) {
            long span = range.get();
            int left = end(span) - first(span);
            if (left == 0) {
                return NONE;
            }
            int taken = Math.min(left, Math.max(shortestClaim, left / CLAIMS_PER_RANGE));
            int cut = fromFront ? first(span) + taken : end(span) - taken;
            long front = span(first(span), cut);
            long back = span(cut, end(span));
            if (range.compareAndSet(span, fromFront ? back : front)) {
                return fromFront ? front : back;
            }
        }
    }

    private static long span(int first, int end) {
        return (long) end << Integer.SIZE | first;
    }

    static int first(long span) {
        return (int) span;
    }

    static int end(long span) {
        return (int) (span >>> Integer.SIZE);
    }
}
