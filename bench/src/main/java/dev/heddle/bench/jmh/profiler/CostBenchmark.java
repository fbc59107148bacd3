package dev.heddle.bench.jmh.profiler;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.Profiled;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Two frames of one app on two threads: one with the profiler on and one with it off, in either order. The warm-up is
 * long because code that runs once a frame is compiled late, and the compiler then takes a core from the app.
 */
@State(Scope.Thread)
@Warmup(iterations = 5, time = 3)
@Measurement(iterations = 4, time = 2)
@SuppressWarnings("NullAway.Init")
public class CostBenchmark extends Defaults {
    /** The nanoseconds of a frame, over one iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        final Stopwatch on = new Stopwatch();
        final Stopwatch off = new Stopwatch();

        @Setup(Level.Iteration)
        public void reset() {
            on.reset();
            off.reset();
        }

        public double on() {
            return on.nanosPerFrame();
        }

        public double off() {
            return off.nanosPerFrame();
        }
    }

    @Param({"ECOSYSTEM", "TINY_SYSTEMS"})
    public Subject subject;

    /** Tossed for which side goes first, as any pattern could fall in step with the app's own. */
    private final SplittableRandom coin = new SplittableRandom(1);

    private Profiled app;
    private long pairs;

    @Setup
    public void setUp() {
        app = subject.start(2);
    }

    @Benchmark
    public void pair(Counters counters) {
        pairs++;
        boolean onFirst = coin.nextBoolean();
        frame(onFirst, counters);
        frame(!onFirst, counters);
    }

    private void frame(boolean profiled, Counters counters) {
        if (profiled) {
            app.profiler().start();
        } else {
            app.profiler().stop();
        }
        (profiled ? counters.on : counters.off).time(app, 1);
    }

    @TearDown
    public void checkAnswer() {
        app.checkAnswer();
        long measured = app.profiler().profile().frames().runs();
        if (measured != pairs) {
            throw new AssertionError("The profiler was on for " + pairs + " frames, but measured " + measured);
        }
    }
}
