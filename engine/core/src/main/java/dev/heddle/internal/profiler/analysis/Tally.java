package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.profiler.meter.SystemRun;
import dev.heddle.profile.Figures;
import java.time.Duration;
import java.util.List;

/** The running sums of a system, a stage, the drain or the frame. Only a system has counts of its own. */
final class Tally {
    /** The one implementation of {@link Figures}. */
    private record Summary(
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
            implements Figures {}

    final Histogram times = new Histogram();
    private long skips;
    private long rows;
    private long commands;
    private long flushNanos;

    void add(SystemRun run) {
        if (run.isSkipped()) {
            skips++;
        } else {
            times.add(run.span().nanos());
        }
        rows += run.rows();
        commands += run.commands();
        flushNanos += run.flushNanos();
    }

    /** Figures with these times, whose counts include those of their parts. */
    Figures copy(String name, List<Figures> parts) {
        return new Summary(
                name,
                times.count,
                skips + parts.stream().mapToLong(Figures::skips).sum(),
                Duration.ofNanos(times.percentile(50)),
                Duration.ofNanos(times.percentile(99)),
                Duration.ofNanos(times.max),
                Duration.ofNanos(times.total),
                rows + parts.stream().mapToLong(Figures::rows).sum(),
                commands + parts.stream().mapToLong(Figures::commands).sum(),
                parts.stream().map(Figures::flushTime).reduce(Duration.ofNanos(flushNanos), Duration::plus),
                parts);
    }
}
