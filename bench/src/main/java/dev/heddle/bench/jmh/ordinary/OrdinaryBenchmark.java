package dev.heddle.bench.jmh.ordinary;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One frame of a {@link Workload}. */
public class OrdinaryBenchmark extends Defaults {
    /** A program that counts its frames, from which the right answer follows. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init")
    public abstract static class Running {
        @Param
        public Workload workload;

        private Program program;
        private int frames;

        abstract Program start();

        @Setup
        public void setUp() {
            program = start();
        }

        final void frame() {
            frames++;
            program.frame();
        }

        @TearDown
        public void checkAnswer() {
            workload.check(program, frames);
            program.close();
        }
    }

    /** Heddle, in a JVM that has run other systems. */
    public static class OnHeddle extends Running {
        @Param({"1", "2"})
        public int threads;

        @Override
        Program start() {
            OtherSystems.run();
            return workload.onHeddle(threads);
        }
    }

    /** Artemis-odb, which has one thread. */
    public static class OnArtemis extends Running {
        @Override
        Program start() {
            return workload.onArtemis();
        }
    }

    @Benchmark
    public void heddle(OnHeddle state) {
        state.frame();
    }

    @Benchmark
    public void artemis(OnArtemis state) {
        state.frame();
    }
}
