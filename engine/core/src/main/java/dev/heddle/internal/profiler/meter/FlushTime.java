package dev.heddle.internal.profiler.meter;

/**
 * The nanoseconds of applying some commands, less the stages that ran meanwhile.
 *
 * @param inObservers the part of them in observers
 * @param inLoops the part in parallel loops: an observer's, a {@code run} command's or those that apply commands
 * @param inBulk the part in the last of those
 * @param bulk what they cost on all threads together
 */
public record FlushTime(long nanos, long inObservers, long inLoops, long inBulk, Work bulk) {
    public static final FlushTime NONE = new FlushTime(0, 0, 0, 0, Work.NONE);

    public FlushTime plus(FlushTime other) {
        return new FlushTime(
                nanos + other.nanos,
                inObservers + other.inObservers,
                inLoops + other.inLoops,
                inBulk + other.inBulk,
                bulk.plus(other.bulk));
    }

    /** A prediction of the same time on so many cores. */
    public double predictedNanos(int cores) {
        return nanos - inBulk + Math.max((double) bulk.parallel() / cores, (double) bulk.unsplittable());
    }
}
