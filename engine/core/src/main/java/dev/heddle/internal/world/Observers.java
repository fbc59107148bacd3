package dev.heddle.internal.world;

import dev.heddle.internal.profiler.meter.FrameMeter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An app's observers of events, found by the class of an event. */
public final class Observers {
    private record Registered(Class<?> eventType, Observer observer) {}

    private final List<Registered> all = new ArrayList<>();
    private final IdentityHashMap<Class<?>, Observer[]> byEventClass = new IdentityHashMap<>();
    private @Nullable Class<?> latestClass;
    private Observer[] latest = {};

    /** What measures their calls, and those of the lifecycle's observers, if anything does. */
    @Nullable
    FrameMeter meter;

    /** Sets what measures the code that runs outside systems: observers, and whatever else is given the world. */
    public void setMeter(@Nullable FrameMeter frame, DirectAccess access) {
        meter = frame;
        access.outside.setMeter(frame == null ? null : frame.otherCode());
    }

    public void add(Class<?> eventType, Observer observer) {
        all.add(new Registered(eventType, observer));
    }

    public List<Class<?>> eventTypes() {
        return all.stream().<Class<?>>map(Registered::eventType).toList();
    }

    public boolean anyOf(Class<?> eventClass) {
        return of(eventClass).length > 0;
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
                .filter(registered -> registered.eventType.isAssignableFrom(eventClass))
                .map(Registered::observer)
                .toArray(Observer[]::new);
        byEventClass.put(eventClass, found);
        return found;
    }
}
