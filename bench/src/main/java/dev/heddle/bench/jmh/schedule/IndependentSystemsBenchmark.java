package dev.heddle.bench.jmh.schedule;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.scale.Arithmetic;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One frame of sixteen systems that share nothing, each a fixed amount of arithmetic. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class IndependentSystemsBenchmark extends Defaults {
    private static final int SYSTEMS = 16;

    /** Counters lie this far apart so that no two share a cache line. */
    private static final int SPACING = 16;

    @Param({"1", "2"})
    public int threads;

    /** Dependent multiplications per system: about 150 µs and 6 µs on the machine in the manual. */
    @Param({"87000", "3500"})
    public int work;

    private final long[] results = new long[SYSTEMS * SPACING];
    private App app;
    private long frames;

    @Setup
    public void setUp() {
        OtherSystems.run();
        App.Builder builder = App.builder().threads(threads);
        for (int index = 0; index < SYSTEMS; index++) {
            int slot = index * SPACING;
            builder.addSystem(
                    Stage.UPDATE, "system " + index, system -> () -> results[slot] += Arithmetic.run(work, work));
        }
        app = builder.build();
    }

    @Benchmark
    public void frame() {
        frames++;
        app.advance(Duration.ZERO);
    }

    @TearDown
    public void checkAnswer() {
        app.close();
        for (int index = 0; index < SYSTEMS; index++) {
            if (results[index * SPACING] != frames * Arithmetic.run(work, work)) {
                throw new AssertionError("System " + index + " did not run exactly once a frame");
            }
        }
    }
}
