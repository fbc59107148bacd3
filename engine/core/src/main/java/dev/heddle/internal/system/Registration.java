package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.ObserverFactory;
import dev.heddle.OnceFactory;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.internal.world.Lifecycles;
import org.jspecify.annotations.Nullable;

/** A system or observer as the builder was given it. Its setup function has not run yet. */
public sealed interface Registration {
    String name();

    /** A system that is never done. */
    static OnceFactory forever(SystemFactory factory) {
        return setup -> {
            Runnable body =
                    requireNonNull(factory.setUp(setup), () -> setup + " has a setup function that returned no body.");
            return () -> {
                body.run();
                return false;
            };
        };
    }

    /** A system, whose body says whether it is done for good. Its author is the class of the user's setup function. */
    record OfSystem(Stage stage, String name, OnceFactory factory, Class<?> author) implements Registration {}

    /** An observer of the events of a type, or with a kind, of the lifecycle of a component type. */
    record OfObserver(Class<?> type, Lifecycles.@Nullable Kind kind, String name, ObserverFactory<?> factory)
            implements Registration {}
}
