package dev.heddle.internal.profiler.meter;

/**
 * What the code of a system or observer used by itself: the stages and observers that ran inside it are left out.
 *
 * @param elapsed the nanoseconds that passed
 * @param work the nanoseconds of all its threads together
 * @param bytes what all its threads allocated, without the profiler's own objects
 */
public record Usage(long rows, long elapsed, long work, long bytes) {
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    public Usage plus(Usage other) {
        return new Usage(rows + other.rows, elapsed + other.elapsed, work + other.work, bytes + other.bytes);
    }
}
