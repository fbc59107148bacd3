package dev.heddle.bench.jmh.snapshot;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.testkit.AppCheck;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Checks {@link Drift} with 2,000 entities over 40 frames. An operation is one whole check in a new JVM, since a test
 * gets no warm-up either.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class DeterminismCheckBenchmark extends Defaults {
    @Benchmark
    public void assertDeterministic() {
        AppCheck.of(new Drift(2_000)).withFrames(40).assertDeterministic();
    }
}
