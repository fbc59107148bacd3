package dev.heddle.internal.storage;

/**
 * A counter that says when something happened, in the order of a run on one thread.
 *
 * <p>Change detection asks whether a value was written after a system last ran. A clock, or a counter that threads
 * raise as they go, would give answers that depend on timing. So ticks are dealt out beforehand: the systems of a stage
 * get theirs by their places in its total order, whenever they really run, and each write is stamped with its writer's
 * tick. {@link LastRun} compares them.
 *
 * <p>The world has one tick, which the driver advances, and each system has a copy for its present run. Ticks are a
 * {@link #STEP} apart, which leaves 2^56 of them. In a stage of three systems that starts at 1,024, they write with
 * 1,024, 1,280 and 1,536, and the stage's commands are applied with 1,792.
 *
 * <p>Code with direct access needs a new tick after each observer that it sets off. Such a tick carries the code's
 * depth of nesting in its low bits, so that it can be told from the observers' ticks.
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
