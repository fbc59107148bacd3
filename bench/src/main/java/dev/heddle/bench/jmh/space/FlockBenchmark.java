package dev.heddle.bench.jmh.space;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.models.Flocking;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Steps of a simultaneous flock of 100,000, which gets denser as it goes. So each fork is timed over the same steps.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OperationsPerInvocation(FlockBenchmark.STEPS)
@Warmup(iterations = 4)
@Measurement(iterations = 4)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class FlockBenchmark extends Defaults {
    static final int STEPS = 10;

    @Param({"1", "2"})
    public int threads;

    private App app;

    @Setup
    public void setUp() {
        OtherSystems.run();
        app = App.builder()
                .threads(threads)
                .addPlugin(new Flocking(new Flocking.Parameters(2_372, 100_000, 15, 0, true)))
                .build();
    }

    @Benchmark
    public void steps() {
        app.step(STEPS);
    }

    @TearDown
    public void checkAnswer() {
        double alignment = Flocking.measure(app.world()).alignment();
        if (!(alignment > 0 && alignment < 0.5)) {
            throw new AssertionError("So large a flock cannot have the alignment " + alignment + " yet.");
        }
        app.close();
    }
}
