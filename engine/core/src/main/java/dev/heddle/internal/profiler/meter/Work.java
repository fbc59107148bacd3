package dev.heddle.internal.profiler.meter;

/**
 * What a system's run cost, in nanoseconds of one thread. Stages that ran inside it are left out.
 *
 * @param serial outside parallel loops, or in those too cheap to share
 * @param parallel in parallel loops, on all threads together
 * @param unsplittable what those loops would still take with a thread for each chunk
 */
public record Work(long serial, long parallel, long unsplittable) {
    public static final Work NONE = new Work(0, 0, 0);

    public Work plus(Work other) {
        return new Work(serial + other.serial, parallel + other.parallel, unsplittable + other.unsplittable);
    }
}
