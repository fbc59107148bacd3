package dev.heddle.bench.jmh.kotlin;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.jmh.ordinary.Program;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One frame of a {@link KotlinWorkload} on one thread, in a JVM that has run other systems. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class KotlinBenchmark extends Defaults {
    @Param
    public KotlinWorkload workload;

    private Program program;
    private int frames;

    @Setup
    public void setUp() throws ReflectiveOperationException {
        OtherSystems.run();
        program = workload.start();
    }

    @TearDown
    public void checkAnswer() {
        workload.twin().check(program, frames);
        program.close();
    }

    @Benchmark
    public void heddle() {
        frames++;
        program.frame();
    }
}
