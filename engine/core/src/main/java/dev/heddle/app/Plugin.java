package dev.heddle.app;

/** Systems, observers and resources that belong together. */
@FunctionalInterface
public interface Plugin {
    /** Adds this plugin's parts. It is called at once by {@link App.Builder#addPlugin}. */
    void addTo(App.Builder app);
}
