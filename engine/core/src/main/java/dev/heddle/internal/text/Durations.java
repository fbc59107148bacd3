package dev.heddle.internal.text;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Checks the periods and steps that users give. */
public final class Durations {
    private Durations() {}

    /** The duration in nanoseconds, or the most that fit. */
    public static long requirePositive(String name, Duration duration) {
        if (requireNonNull(duration, () -> "The " + name + " is null.").isZero() || duration.isNegative()) {
            throw new IllegalArgumentException("The " + name + " is " + duration + "; give a duration above 0.");
        }
        return TimeUnit.NANOSECONDS.convert(duration);
    }
}
