package dev.heddle.internal.profiler.meter;

/** A stretch of one lane's time, in the profiler's nanoseconds. */
public record Span(int lane, long start, long end) {
    public long nanos() {
        return end - start;
    }
}
