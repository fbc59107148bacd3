package dev.heddle;

import java.util.function.BooleanSupplier;

/** Decides whether a system runs. What it asks for counts as that system's access. */
@FunctionalInterface
public interface Condition {
    /** Returns the test, which runs just before the system would, on the same thread. */
    BooleanSupplier setUp(SystemSetup system);
}
