package dev.heddle.internal.profiler.meter;

import dev.heddle.profile.Run;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a system.
 *
 * @param position its place in the stage's total order
 * @param pieces what each lane did of its parallel loops, its own lane included
 * @param flush when its commands were applied, or null if it left none
 */
public record SystemRun(
        String name,
        int position,
        boolean isSkipped,
        Span span,
        Work work,
        Usage usage,
        List<Span> pieces,
        long commands,
        @Nullable Span flush,
        FlushTime flushed)
        implements Run {
    @Override
    public long rows() {
        return usage.rows();
    }

    @Override
    public Duration time() {
        return Duration.ofNanos(span.nanos());
    }

    @Override
    public Duration flushTime() {
        return Duration.ofNanos(flushed.nanos());
    }

    @Override
    public List<Run> parts() {
        return List.of();
    }

    @Override
    public String toString() {
        return name + (isSkipped ? " skipped" : " in " + time());
    }
}
