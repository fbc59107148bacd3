package dev.heddle.host.input;

import java.util.function.Consumer;

/**
 * A host that has keys or actions. Heddle calls it only on the driving thread, and an exception is the failure of that
 * system.
 */
@FunctionalInterface
public interface InputHost {
    /**
     * Reports, in order, what has changed since the last call. It is called once a frame, and before each step.
     *
     * @param events works only during this call, and throws {@link IllegalStateException} afterwards
     */
    void pollInput(Consumer<InputEvent> events);
}
