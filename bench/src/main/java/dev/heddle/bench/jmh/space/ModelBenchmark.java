package dev.heddle.bench.jmh.space;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.models.mason.MasonModel;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** All the steps of one run of a model, each time from a new seed. Setting the run up is not timed. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 10, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class ModelBenchmark extends Defaults {
    /** Heddle on one thread, in a JVM that has run other systems. */
    @State(Scope.Thread)
    public static class OnHeddle {
        @Param
        public Classic model;

        App app;
        private long seed;

        @Setup
        public void runOthers() {
            OtherSystems.run();
        }

        @Setup(Level.Invocation)
        public void start() {
            app = model.onHeddle(++seed);
        }

        @TearDown(Level.Invocation)
        public void close() {
            app.close();
        }

        @TearDown
        public void checkAnswer() {
            model.requireSameStatistics(other -> model.figuresOnMason(other, false));
        }
    }

    /** MASON. */
    @State(Scope.Thread)
    public static class OnMason {
        @Param
        public Classic model;

        /** Only Schelling's model has that second form. */
        @Param({"false", "true"})
        public boolean scansArray;

        MasonModel run;
        private long seed;

        @Setup(Level.Invocation)
        public void start() {
            run = model.onMason(++seed, scansArray);
        }
    }

    @Benchmark
    public void heddle(OnHeddle state) {
        state.app.step(state.model.steps());
    }

    @Benchmark
    public void mason(OnMason state) {
        state.run.run(state.model.steps());
    }
}
