package dev.heddle.bench.jmh.scale;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.schedule.Cells;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Adding 1,000 systems and calling {@code build()}. All write one component type, and only their filters say whether no
 * pair conflicts or every pair does. A program builds when it starts, so this is timed once in each cold JVM.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init")
public class BuildBenchmark extends Defaults {
    public static final int SYSTEMS = 1_000;

    @Param({"independent", "conflicting"})
    public String systems;

    private final Cells cells = new Cells(SYSTEMS);
    private App app;

    private int cellOf(int system) {
        return systems.equals("independent") ? system : 0;
    }

    @Benchmark
    public void build() {
        App.Builder builder = App.builder();
        for (int index = 0; index < SYSTEMS; index++) {
            int cell = cellOf(index);
            builder.addSystem(Stage.UPDATE, "system " + index, system -> cells.increment(system, cell));
        }
        app = builder.build();
    }

    @TearDown
    public void checkAnswer() {
        cells.spawn(app.world());
        app.advance(Duration.ZERO);
        app.close();
        long[] expected = new long[SYSTEMS];
        IntStream.range(0, SYSTEMS).forEach(system -> expected[cellOf(system)]++);
        if (!Arrays.equals(cells.values(app.world()), expected)) {
            throw new AssertionError("The built app did not run each system exactly once");
        }
    }
}
