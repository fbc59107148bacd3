package dev.heddle.bench.jmh.loops;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A world on one engine. It counts its frames, from which the right answer follows. */
@State(Scope.Thread)
public abstract class FrameState {
    private long frames;

    abstract void populate();

    abstract void runFrame();

    /** Throws {@link AssertionError} unless the world is as this many frames should leave it. */
    abstract void checkAfter(long frames);

    @Setup
    public void setUp() {
        populate();
    }

    final void frame() {
        frames++;
        runFrame();
    }

    @TearDown
    public void checkAnswer() {
        checkAfter(frames);
    }

    /** What adding 1 this many times makes of a float, which stops growing at 2^24. */
    static float sumOfOnes(long count) {
        return (float) Math.min(count, 1 << 24);
    }
}
