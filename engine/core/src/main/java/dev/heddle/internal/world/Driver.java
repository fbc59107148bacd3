package dev.heddle.internal.world;

import dev.heddle.Stage;

/** What the world asks of the app around it. */
public interface Driver {
    /** Runs an on-demand stage, while nothing else is running. */
    void runOnDemand(Stage stage);

    void close();
}
