package dev.heddle.internal.world;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An app's observers, found by the class of an event. */
public final class Observers {
    private final List<Observer> all = new ArrayList<>();
    private final IdentityHashMap<Class<?>, Observer[]> byEventClass = new IdentityHashMap<>();
    private @Nullable Class<?> latestClass;
    private Observer[] latest = {};

    public void add(Observer observer) {
        all.add(observer);
    }

    /** Those of the class and its supertypes, in the order of registration. */
    Observer[] of(Class<?> eventClass) {
        if (eventClass != latestClass) {
            Observer[] known = byEventClass.get(eventClass);
            latest = known != null ? known : find(eventClass);
            latestClass = eventClass;
        }
        return latest;
    }

    private Observer[] find(Class<?> eventClass) {
        Observer[] found = all.stream()
                .filter(observer -> observer.eventType().isAssignableFrom(eventClass))
                .toArray(Observer[]::new);
        byEventClass.put(eventClass, found);
        return found;
    }
}
