package dev.heddle.internal.frame;

import dev.heddle.time.TimeSettings;

/**
 * The clocks, in nanoseconds. No number is negative.
 *
 * @param settings those in force, which stand if the resource has been removed
 */
public record ClockReadings(
        long frame,
        long steps,
        long realDelta,
        long realElapsed,
        long virtualDelta,
        long virtualElapsed,
        long fixedDelta,
        long fixedElapsed,
        long leftOver,
        long dropped,
        boolean hostPaused,
        TimeSettings settings) {}
