package dev.heddle.bench.jmh.schedule;

import dev.heddle.bench.scale.Arithmetic;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Entities whose seeds are their numbers, and the check that each one's work was done once a frame. */
@State(Scope.Thread)
public abstract class ParallelLoopState {
    static final int ENTITIES = 1_000;

    @Param({"1", "2"})
    public int threads;

    private long frames;

    static long work(long seed) {
        return Arithmetic.run(seed, Arithmetic.STEPS_PER_MICROSECOND);
    }

    /** Runs the frame with this number, counted from 1. */
    abstract void runFrame(long frame);

    /** Releases any threads, and returns the totals in the order of their seeds. */
    abstract long[] finish() throws InterruptedException;

    final void frame() {
        runFrame(++frames);
    }

    @TearDown
    public void checkAnswer() throws InterruptedException {
        long[] expected =
                LongStream.range(0, ENTITIES).map(seed -> frames * work(seed)).toArray();
        int wrong = Arrays.mismatch(finish(), expected);
        if (wrong >= 0) {
            throw new AssertionError("Entity " + wrong + " was not visited exactly once a frame");
        }
    }
}
