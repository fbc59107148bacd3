package dev.heddle.internal.profiler.meter;

/**
 * What a system's run cost, in nanoseconds of one thread. Stages that ran inside it are left out.
 *
 * @param serial on its own thread alone
 * @param parallel in parallel loops, on all threads together
 * @param unsplittable what those loops would still take with a thread for each chunk
 * @param serialInLoops the part of the serial work that is in parallel loops already, as in one too cheap to share
 */
public record Work(long serial, long parallel, long unsplittable, long serialInLoops) {
    public static final Work NONE = new Work(0, 0, 0, 0);

    public Work plus(Work other) {
        return new Work(
                serial + other.serial,
                parallel + other.parallel,
                unsplittable + other.unsplittable,
                serialInLoops + other.serialInLoops);
    }

    public long total() {
        return serial + parallel;
    }
}
