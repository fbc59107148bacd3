package dev.heddle.bench.jmh.profiler;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.Profiled;
import dev.heddle.profile.Profiler;
import java.util.List;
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
 * Three identical apps take turns over the same frames. One is profiled on one thread, and predicts the speed-up on
 * two. The others, on one thread and on two, measure it with the profiler off.
 */
@State(Scope.Thread)
@Warmup(iterations = 5, time = 3)
@Measurement(iterations = 6, time = 1)
@SuppressWarnings("NullAway.Init")
public class PredictionBenchmark extends Defaults {
    /** A turn starts with cold caches and a parked helper, which one frame alone would overstate. */
    private static final int FRAMES_PER_TURN = 8;

    /** The nanoseconds of a frame and the predicted speed-up, over one iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        private final Stopwatch oneThread = new Stopwatch();
        private final Stopwatch twoThreads = new Stopwatch();
        private Profiler profiler;

        public double oneThread() {
            return oneThread.nanosPerFrame();
        }

        public double twoThreads() {
            return twoThreads.nanosPerFrame();
        }

        public double predicted() {
            return profiler.profile().predictedSpeedUp(2);
        }

        @Setup(Level.Iteration)
        public void reset() {
            oneThread.reset();
            twoThreads.reset();
        }
    }

    @Param({"ECOSYSTEM", "LAYERED_GRAPH"})
    public Subject subject;

    /** Tossed for which side goes first, as any pattern could fall in step with the app's own. */
    private final SplittableRandom coin = new SplittableRandom(1);

    private Profiled profiled;
    private Profiled onOne;
    private Profiled onTwo;
    private long framesSinceReset;

    @Setup
    public void setUp() {
        profiled = subject.start(1);
        onOne = subject.start(1);
        onTwo = subject.start(2);
        profiled.profiler().start();
    }

    /** Keeps the warm-up out of the profile. */
    @Setup(Level.Iteration)
    public void resetProfile() {
        profiled.profiler().reset();
        framesSinceReset = 0;
    }

    @Benchmark
    public void turn(Counters counters) {
        counters.profiler = profiled.profiler();
        for (int frame = 0; frame < FRAMES_PER_TURN; frame++) {
            profiled.frame();
        }
        framesSinceReset += FRAMES_PER_TURN;
        if (coin.nextBoolean()) {
            counters.twoThreads.time(onTwo, FRAMES_PER_TURN);
            counters.oneThread.time(onOne, FRAMES_PER_TURN);
        } else {
            counters.oneThread.time(onOne, FRAMES_PER_TURN);
            counters.twoThreads.time(onTwo, FRAMES_PER_TURN);
        }
    }

    @TearDown
    public void checkAnswer() {
        List.of(profiled, onOne, onTwo).forEach(Profiled::checkAnswer);
        long measured = profiled.profiler().profile().frames().runs();
        if (measured != framesSinceReset) {
            throw new AssertionError("The prediction rests on " + measured + " frames, not " + framesSinceReset);
        }
    }
}
