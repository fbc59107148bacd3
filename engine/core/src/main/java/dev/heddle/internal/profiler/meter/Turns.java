package dev.heddle.internal.profiler.meter;

import java.util.function.Consumer;

/** Stands around the replay of each origin's commands, so that it can time them. */
@FunctionalInterface
public interface Turns {
    /** Runs the replay, once. The position is the origin's place in its stage. */
    void take(int position, int commands, Consumer<BulkMeter> replay);
}
