package dev.heddle.internal.profiler.analysis;

import dev.heddle.internal.profiler.meter.FlushTime;
import dev.heddle.internal.profiler.meter.SystemRun;
import dev.heddle.internal.profiler.meter.Usage;
import dev.heddle.profile.Figures;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;

/** The running sums of a system, an observer, a stage, the drain or the frame. */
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
            double nanosPerRow,
            OptionalDouble bytesPerRow,
            List<Figures> parts)
            implements Figures {}

    final Histogram times = new Histogram();
    Usage usage = Usage.NONE;
    FlushTime flush = FlushTime.NONE;
    private long skips;
    private long commands;

    /** Adds a system's turn to its own counts, or to those of its stage or frame. */
    void count(SystemRun run) {
        skips += run.isSkipped() ? 1 : 0;
        usage = usage.plus(run.usage());
        commands += run.commands();
        if (run.flush() != null) {
            flush = flush.plus(run.flushed());
        }
    }

    /** Adds an observer's calls in one frame. */
    void add(Usage calls) {
        times.add(calls.elapsed());
        usage = usage.plus(calls);
    }

    Figures copy(String name, boolean countsBytes, List<Figures> parts) {
        double rows = (double) (usage.rows() > 0 ? usage.rows() : Math.max(1, times.count));
        return new Summary(
                name,
                times.count,
                skips,
                Duration.ofNanos(times.percentile(50)),
                Duration.ofNanos(times.percentile(99)),
                Duration.ofNanos(times.max),
                Duration.ofNanos(times.total),
                usage.rows(),
                commands,
                Duration.ofNanos(flush.nanos()),
                usage.work() / rows,
                countsBytes ? OptionalDouble.of(usage.bytes() / rows) : OptionalDouble.empty(),
                parts);
    }
}
