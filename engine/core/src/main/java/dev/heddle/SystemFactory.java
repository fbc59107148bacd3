package dev.heddle;

/** A system: a function that runs once, in {@code build()}, asks for its handles and returns its body. */
@FunctionalInterface
public interface SystemFactory {
    /**
     * Returns the body, which runs each time its stage does, on any of the app's threads. This method runs once, on the
     * thread that calls {@code build()}, which throws whatever it throws. What the returned code throws is a
     * {@link SystemFailure}.
     */
    Runnable setUp(SystemSetup system);
}
