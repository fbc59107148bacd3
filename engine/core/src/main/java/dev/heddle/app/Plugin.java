package dev.heddle.app;

/** Systems, observers and resources that belong together. It runs on the builder's thread. */
@FunctionalInterface
public interface Plugin {
    /**
     * Adds this plugin's parts. It is called at once by {@link App.Builder#addPlugin}. That throws whatever this does.
     */
    void addTo(App.Builder app);
}
