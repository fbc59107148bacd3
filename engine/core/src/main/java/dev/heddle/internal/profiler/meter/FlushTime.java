package dev.heddle.internal.profiler.meter;

/**
 * The nanoseconds of applying some commands, less the stages that ran meanwhile.
 *
 * @param inObservers the part of them in observers
 * @param inLoops the part in parallel loops, an observer's or a {@code run} command's
 */
public record FlushTime(long nanos, long inObservers, long inLoops) {
    public static final FlushTime NONE = new FlushTime(0, 0, 0);

    public FlushTime plus(FlushTime other) {
        return new FlushTime(nanos + other.nanos, inObservers + other.inObservers, inLoops + other.inLoops);
    }
}
