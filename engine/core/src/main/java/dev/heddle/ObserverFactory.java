package dev.heddle;

import java.util.function.Consumer;

/**
 * An observer: a system that runs for each event of a class, alone and on the driving thread, instead of in a stage.
 *
 * @param <E> the class of event
 */
@FunctionalInterface
public interface ObserverFactory<E> {
    /**
     * Returns the body. Its commands are applied once all observers of the event have run. This method runs once, on
     * the thread that calls {@code build()}, which throws whatever it throws. What the returned code throws is a
     * {@link SystemFailure}.
     */
    Consumer<? super E> setUp(SystemSetup system);
}
