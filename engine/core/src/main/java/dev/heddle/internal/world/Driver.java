package dev.heddle.internal.world;

import dev.heddle.Inbox;
import dev.heddle.Stage;

/** What the world asks of the app around it. */
public interface Driver {
    /** Runs an on-demand stage, while nothing else is running. */
    void runOnDemand(Stage stage);

    Inbox inbox();

    /** For the threads that run its systems. */
    boolean isReplaying();

    /** Hears that the world has switched a system or set, so that a recording can log it. */
    void enabledSet(String name, boolean enabled);

    void close();
}
