package dev.heddle.bench.jmh;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Entities that start at the origin with one velocity, and the check that each of them moved once a frame. */
@State(Scope.Thread)
public abstract class MoveState {
    static final float DX = 1;
    static final float DY = 2;
    static final float DZ = -4;

    @Param({"10000", "1000000"})
    public int entities;

    private long frames;

    abstract void populate();

    abstract void runFrame();

    /** The number of entities at exactly this position. */
    abstract long countAt(float x, float y, float z);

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
        // Beyond 2^24 steps, adding one more no longer changes a float.
        float steps = (float) Math.min(frames, 1 << 24);
        long moved = countAt(DX * steps, DY * steps, DZ * steps);
        if (moved != entities) {
            throw new AssertionError("Only " + moved + " of " + entities + " entities moved " + frames + " times");
        }
    }
}
