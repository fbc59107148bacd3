package dev.heddle.support;

import dev.heddle.Commands;
import dev.heddle.ObserverFactory;
import dev.heddle.ReadResource;
import dev.heddle.SystemFactory;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Systems and observers that need one handle or none. */
public final class Systems {
    private Systems() {}

    public static SystemFactory doing(Runnable body) {
        return system -> body;
    }

    public static SystemFactory recording(Consumer<Commands> body) {
        return system -> {
            Commands commands = system.commands();
            return () -> body.accept(commands);
        };
    }

    public static <T> SystemFactory withResource(Class<T> type, Consumer<T> body) {
        return system -> {
            ReadResource<T> resource = system.readResource(type);
            return () -> body.accept(resource.get());
        };
    }

    public static <E> ObserverFactory<E> observing(BiConsumer<E, Commands> body) {
        return system -> {
            Commands commands = system.commands();
            return event -> body.accept(event, commands);
        };
    }
}
