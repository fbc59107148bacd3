package dev.heddle.internal.profiler.meter;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The app that is profiled. Its systems and observers lie in layers that the profiler may not use. */
public interface Subject {
    /** The state of the compiler directive. */
    enum Directive {
        IN_FORCE,
        NOT_NEEDED_YET,
        SWITCHED_OFF,
        UNAVAILABLE,
        DISPLACED,
        /** No stage has shown the profiler its subject yet. */
        UNKNOWN
    }

    /**
     * What a system or observer has declared.
     *
     * @param byReference for each of its components that is stored by reference, its name and why
     * @param split the names of its components that are split into columns
     * @param nested those of them that hold another record
     */
    record Traits(boolean isDirect, Map<String, String> byReference, List<String> split, List<String> nested) {
        public static final Traits NONE = new Traits(false, Map.of(), List.of(), List.of());
    }

    /** What the engine knows without measuring. The traits are by name, and the observers in their order. */
    record Facts(Directive directive, Map<String, Traits> traits, List<String> observers) {
        public static final Facts NONE = new Facts(Directive.UNKNOWN, Map.of(), List.of());
    }

    /** Any thread may ask. */
    Facts facts();

    /** Tells the driver's code outside the systems what measures it from now on, if anything does. */
    void setMeter(@Nullable FrameMeter frame);
}
