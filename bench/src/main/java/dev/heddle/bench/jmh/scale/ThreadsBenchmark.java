package dev.heddle.bench.jmh.scale;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.scale.Churn;
import dev.heddle.bench.scale.Load;
import dev.heddle.bench.scale.Workload;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One frame of a workload of the {@code scale} command, or of one half of its command-heavy frame. */
@State(Scope.Thread)
@Warmup(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class ThreadsBenchmark extends Defaults {
    @Param({"SPAWNS", "TOGGLES", "INDEPENDENT_SYSTEMS", "LARGE_LOOP", "COMMANDS", "ECOSYSTEM"})
    public String workload;

    @Param({"1", "2", "64"})
    public int threads;

    private Load load;
    private int frames;

    @Setup
    public void setUp() {
        OtherSystems.run();
        load = start(threads);
    }

    private Load start(int count) {
        return workload.equals(Churn.SPAWNS.name()) || workload.equals(Churn.TOGGLES.name())
                ? Churn.valueOf(workload).start(App.builder().threads(count))
                : Workload.valueOf(workload).start(count);
    }

    @Benchmark
    public void frame() {
        frames++;
        load.frame().run();
    }

    /** Running all the frames again would double the time, so two fresh apps run a few. */
    @TearDown
    public void checkAnswer() {
        load.close();
        try (Load alone = start(1);
                Load shared = start(threads)) {
            for (int frame = 0; frame < Math.min(frames, 10); frame++) {
                alone.frame().run();
                shared.frame().run();
            }
            if (alone.checksum().getAsLong() != shared.checksum().getAsLong()) {
                throw new AssertionError("The world differs from that of one thread.");
            }
        }
    }
}
