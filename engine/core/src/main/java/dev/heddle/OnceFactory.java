package dev.heddle;

import java.util.function.BooleanSupplier;

/** A system that retires once it has succeeded. */
@FunctionalInterface
public interface OnceFactory {
    /** Returns the body, which returns true when it is done, and false to try again on its stage's next run. */
    BooleanSupplier setUp(SystemSetup system);
}
