package dev.heddle.internal.frame;

/** A plugin of the core that also needs a setting for which the builder has no method. */
public interface BuiltInPlugin {
    void addTo(AppSettings settings);
}
