package dev.heddle.bench.jmh.loops;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Entities that start at the origin with one velocity, and the check that each of them moved once a frame. */
@State(Scope.Thread)
public abstract class MoveState extends FrameState {
    static final float DX = 1;
    static final float DY = 2;
    static final float DZ = -4;

    @Param({"10000", "1000000"})
    public int entities;

    /** The number of entities at exactly this position. */
    abstract long countAt(float x, float y, float z);

    @Override
    void checkAfter(long frames) {
        float steps = sumOfOnes(frames);
        long moved = countAt(DX * steps, DY * steps, DZ * steps);
        if (moved != entities) {
            throw new AssertionError("Only " + moved + " of " + entities + " entities moved " + frames + " times");
        }
    }
}
