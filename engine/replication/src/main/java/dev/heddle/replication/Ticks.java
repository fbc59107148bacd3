package dev.heddle.replication;

/** A set of ticks that remembers its highest and the 63 before that. */
class Ticks {
    /** 0 while it is empty. */
    long highest;

    /** Bit n stands for the tick that is n below the highest. */
    long bits;

    /** All ticks from this one to the highest are in it, however many those are. */
    private long unbrokenSince;

    final void add(long tick) {
        long ahead = tick - highest;
        if (ahead > 0) {
            bits = (ahead < Long.SIZE ? bits << ahead : 0) | 1;
            unbrokenSince = ahead == 1 && highest > 0 ? unbrokenSince : tick;
            highest = tick;
        } else if (-ahead < Long.SIZE) {
            bits |= 1L << -ahead;
        }
    }

    final void copyFrom(Ticks other) {
        highest = other.highest;
        bits = other.bits;
        unbrokenSince = other.unbrokenSince;
    }

    /** The highest tick that is known to be in both, or 0. */
    final long highestAlsoIn(Ticks other) {
        if (other.highest >= unbrokenSince && other.highest <= highest) {
            return other.highest;
        }
        long top = Math.min(highest, other.highest);
        long common = below(top) & other.below(top);
        return common == 0 ? 0 : top - Long.numberOfTrailingZeros(common);
    }

    final boolean contains(long tick) {
        return tick <= highest && (below(tick) & 1) != 0;
    }

    private long below(long top) {
        return highest - top < Long.SIZE ? bits >>> (highest - top) : 0;
    }
}
