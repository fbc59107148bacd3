package dev.heddle.bench.jmh.simulation;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.models.Epidemic;
import dev.heddle.experiment.Csv;
import dev.heddle.experiment.Sweep;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A sweep of 200 epidemics among 10,000 agents, from its parameters to its finished file. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 8)
@Measurement(iterations = 4)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class SweepBenchmark extends Defaults {
    private static final int RUNS = 200;

    @Param({"1", "2"})
    public int threads;

    private Path file;

    @Setup
    public void setUp() throws IOException {
        file = Files.createTempFile("sweep", ".csv");
    }

    @Benchmark
    public void sweep() throws IOException, InterruptedException {
        Sweep.of(
                        List.of(new Epidemic.Parameters(10_000, 10, 2)),
                        Epidemic::new,
                        Epidemic.Result.class,
                        Epidemic::measure)
                .until(world -> Epidemic.infected(world) == 0)
                .replicates(RUNS)
                .threads(threads)
                .reportTo(Writer.nullWriter())
                .run(file);
    }

    @TearDown
    public void checkAnswer() throws IOException {
        double attack = Csv.read(file, Epidemic.Result.class).stream()
                        .mapToDouble(Epidemic.Result::attack)
                        .sum()
                / RUNS;
        Files.delete(file);
        if (Math.abs(attack - 0.797) > 0.005) {
            throw new AssertionError("The mean attack is " + attack + ", and should be 0.797.");
        }
    }
}
