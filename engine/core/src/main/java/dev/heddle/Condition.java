package dev.heddle;

import static java.util.Objects.requireNonNull;

import java.util.function.BooleanSupplier;

/**
 * Decides whether a system runs. What it asks for counts as that system's access. Its change filters measure from the
 * last time that it was tested. Any thread may combine conditions.
 */
@FunctionalInterface
public interface Condition {
    /**
     * Returns the test, which runs just before the system would, on the same thread. This method runs once, on the
     * thread that calls {@code build()}, which throws whatever it throws. What the returned code throws is a
     * {@link SystemFailure}.
     */
    BooleanSupplier setUp(SystemSetup system);

    /** Holds when the given condition does not. */
    static Condition not(Condition condition) {
        requireNonNull(condition, "The condition is null.");
        return system -> {
            BooleanSupplier test = system.testOf(condition);
            return () -> !test.getAsBoolean();
        };
    }

    /** Holds when both do. The other is not tested if this one fails. */
    default Condition and(Condition other) {
        return not(not(this).or(not(other)));
    }

    /** Holds when either does. The other is not tested if this one holds. */
    default Condition or(Condition other) {
        requireNonNull(other, "The condition is null.");
        return system -> {
            BooleanSupplier first = system.testOf(this);
            BooleanSupplier second = system.testOf(other);
            return () -> first.getAsBoolean() || second.getAsBoolean();
        };
    }
}
