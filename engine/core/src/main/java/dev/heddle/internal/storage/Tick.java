package dev.heddle.internal.storage;

/**
 * A point in the total order of everything that has run. A change is stamped with its writer's tick. Ticks come from
 * that order alone, and are a {@link #STEP} apart, which leaves 2^56 of them.
 *
 * <p>Code with direct access needs a new tick after each observer that it sets off. Those ticks carry its depth of
 * nesting in their low bits, by which {@link LastRun} tells them from the observers'.
 */
public final class Tick {
    public static final long STEP = 256;

    public long value;

    /** Moves on to the next tick, and returns it. */
    public long advance() {
        value = (value & -STEP) + STEP;
        return value;
    }

    /** Moves on for code that goes on after an interruption. */
    public void resume(int nesting) {
        value = advance() + 1 + nesting % (STEP - 1);
    }
}
