package dev.heddle.time;

import dev.heddle.internal.text.Durations;
import java.time.Duration;

/**
 * The resource through which systems control the clocks: {@code settings.set(settings.get().withSpeed(2))}.
 *
 * <p>A pause stops steps from the next one on. The speed, a pause and the cap shape the virtual delta from the next
 * frame. It is immutable, so any thread may use it. It may gain components, so do not match it with a record pattern.
 *
 * @param speed how fast virtual time runs against real time
 * @param paused the systems' pause, which is apart from the host's
 * @param fixedStep the length of the steps that the app's own accumulator takes
 * @param catchUpCap the most real time that one frame counts
 */
public record TimeSettings(double speed, boolean paused, Duration fixedStep, Duration catchUpCap) {
    /** Speed 1, not paused, 60 steps a second, and a cap of 250 ms. */
    public static final TimeSettings DEFAULT =
            new TimeSettings(1, false, Duration.ofNanos(16_666_666), Duration.ofMillis(250));

    /**
     * Checks the settings.
     *
     * @throws IllegalArgumentException if the speed is negative or not finite, or a duration is not positive
     */
    public TimeSettings {
        if (!(speed >= 0 && Double.isFinite(speed))) {
            throw new IllegalArgumentException("The speed is " + speed + "; give a finite number, 0 or more.");
        }
        Durations.requirePositive("fixed step", fixedStep);
        Durations.requirePositive("catch-up cap", catchUpCap);
    }

    /**
     * A copy with another speed.
     *
     * @throws IllegalArgumentException as the constructor does
     */
    public TimeSettings withSpeed(double newSpeed) {
        return new TimeSettings(newSpeed, paused, fixedStep, catchUpCap);
    }

    /** A copy that is paused or not. */
    public TimeSettings withPaused(boolean newPaused) {
        return new TimeSettings(speed, newPaused, fixedStep, catchUpCap);
    }

    /**
     * A copy with another step.
     *
     * @throws IllegalArgumentException as the constructor does
     */
    public TimeSettings withFixedStep(Duration newStep) {
        return new TimeSettings(speed, paused, newStep, catchUpCap);
    }

    /**
     * A copy with another cap.
     *
     * @throws IllegalArgumentException as the constructor does
     */
    public TimeSettings withCatchUpCap(Duration newCap) {
        return new TimeSettings(speed, paused, fixedStep, newCap);
    }
}
