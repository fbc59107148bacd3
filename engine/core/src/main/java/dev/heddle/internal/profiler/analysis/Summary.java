package dev.heddle.internal.profiler.analysis;

import dev.heddle.profile.Figures;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;

/** The one implementation of {@link Figures}. */
record Summary(
        String name,
        long runs,
        long skips,
        Duration p50,
        Duration p99,
        Duration max,
        Duration total,
        long rows,
        long commands,
        Duration flushTime,
        List<Figures> parts)
        implements Figures {
    static Summary of(
            String name, Histogram times, long skips, long rows, long commands, long flushNanos, List<Figures> parts) {
        return new Summary(
                name,
                times.count(),
                skips,
                Duration.ofNanos(times.percentile(50)),
                Duration.ofNanos(times.percentile(99)),
                Duration.ofNanos(times.max()),
                Duration.ofNanos(times.total()),
                rows,
                commands,
                Duration.ofNanos(flushNanos),
                parts);
    }

    /** Figures with times of their own, and the counts of their parts. */
    static Summary ofParts(String name, Histogram times, List<Figures> parts) {
        return of(
                name,
                times,
                sum(parts, Figures::skips),
                sum(parts, Figures::rows),
                sum(parts, Figures::commands),
                sum(parts, part -> part.flushTime().toNanos()),
                parts);
    }

    private static long sum(List<Figures> parts, ToLongFunction<Figures> figure) {
        return parts.stream().mapToLong(figure).sum();
    }
}
