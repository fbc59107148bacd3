package dev.heddle.app;

import static java.util.Objects.requireNonNull;

import dev.heddle.Condition;
import dev.heddle.ReadResource;
import dev.heddle.internal.text.Durations;
import dev.heddle.time.Time;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Ready-made conditions for {@link dev.heddle.SystemSetup#runIf}. {@link Condition} combines them. Any thread may call
 * these methods, and apps may share the results.
 */
public final class Conditions {
    private Conditions() {}

    /** Holds unless the host or a system has paused the app. */
    public static Condition notPaused() {
        return onResource(Time.class, time -> !time.get().isPaused());
    }

    /** Holds while there is a resource of this type. */
    public static Condition resourceExists(Class<?> type) {
        return onResource(type, resource -> resource.find().isPresent());
    }

    /** Holds if the resource is there, and was added or changed since this condition was last tested. */
    public static Condition resourceChanged(Class<?> type) {
        return onResource(type, ReadResource::isChanged);
    }

    /**
     * Holds in each frame, or for a fixed stage each step, in which {@link Time#elapsed()} reaches another multiple of
     * the period. So it never drifts, and follows the speed and pauses.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    public static Condition every(Duration period) {
        long nanos = Durations.requirePositive("period", period);
        return onResource(
                Time.class,
                time -> time.get().elapsed().toNanos() % nanos
                        < time.get().delta().toNanos());
    }

    private static <T> Condition onResource(Class<T> type, Predicate<ReadResource<T>> test) {
        requireNonNull(type, "The resource type is null.");
        return system -> {
            ReadResource<T> resource = system.readResource(type);
            return () -> test.test(resource);
        };
    }
}
