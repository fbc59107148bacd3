package dev.heddle.bench.simulate;

import dev.heddle.app.App;
import dev.heddle.bench.ecosystem.Ecosystem;
import java.util.function.IntConsumer;
import org.HdrHistogram.Histogram;

/** Runs a new ecosystem and times its frames. Populating it, showing progress and reading the results are not timed. */
final class TimedRunner implements Runner {
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final double NANOS_PER_SECOND = 1e9;

    @Override
    public Measurement run(Workload workload, int threads, Extras extras, IntConsumer framesDone) {
        Histogram frameNanos = new Histogram(SIGNIFICANT_DIGITS);
        long totalNanos = 0;
        try (Ecosystem ecosystem =
                Ecosystem.start(App.builder().threads(threads), workload.entities(), workload.seed())) {
            if (extras.profile()) {
                ecosystem.profiler().start();
            }
            // This run should not pay for collecting the previous one's world.
            System.gc();
            for (int frame = 0; frame < workload.frames(); frame++) {
                long start = System.nanoTime();
                ecosystem.advance();
                long nanos = System.nanoTime() - start;
                frameNanos.recordValue(nanos);
                totalNanos += nanos;
                framesDone.accept(frame + 1);
            }
            return new Measurement(
                    threads,
                    workload.frames() * NANOS_PER_SECOND / Math.max(1, totalNanos),
                    frameNanos.getValueAtPercentile(50),
                    frameNanos.getValueAtPercentile(99),
                    ecosystem.checksum(),
                    ecosystem.census(),
                    extras.profile() ? ecosystem.profiler().profile() : null,
                    extras.scene() ? ecosystem.scene() : null);
        }
    }
}
