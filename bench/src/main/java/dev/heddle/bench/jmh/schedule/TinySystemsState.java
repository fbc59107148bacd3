package dev.heddle.bench.jmh.schedule;

import java.util.Arrays;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Systems that each count frames on an entity of their own, and the check that none missed or repeated one. */
@State(Scope.Thread)
public abstract class TinySystemsState {
    public static final int SYSTEMS = 100;

    private long frames;

    abstract void runFrame();

    /** Releases any threads, and returns each system's counter. */
    abstract long[] finish();

    public final void frame() {
        frames++;
        runFrame();
    }

    @TearDown
    public void checkAnswer() {
        long right = Arrays.stream(finish()).filter(count -> count == frames).count();
        if (right != SYSTEMS) {
            throw new AssertionError("Only " + right + " of " + SYSTEMS + " systems ran exactly once a frame");
        }
    }
}
