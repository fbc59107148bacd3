package dev.heddle;

import java.util.function.BooleanSupplier;

/** A system that retires once it has succeeded. Its body runs on any of the app's threads. */
@FunctionalInterface
public interface OnceFactory {
    /**
     * Returns the body, which returns true when it is done, and false to try again on its stage's next run. This method
     * runs once, on the thread that calls {@code build()}, which throws whatever it throws. What the returned code
     * throws is a {@link SystemFailure}.
     */
    BooleanSupplier setUp(SystemSetup system);
}
