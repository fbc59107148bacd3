package dev.heddle.internal.frame;

import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.inbox.Recipient;

/**
 * Stands between an app and all that comes into it, to log it or to replace it. Only the holder of the driver lock
 * calls it.
 */
public interface InputInterceptor {
    InputInterceptor NONE = new InputInterceptor() {};

    /** Whether another may take its place. Any thread may have ended it. */
    default boolean hasEnded() {
        return true;
    }

    /** Whether it takes the inputs' place. The threads that run systems may ask too. */
    default boolean isReplaying() {
        return false;
    }

    default void drivingBegins() {}

    default void drivingEnds(boolean appHasFailed) {}

    default void startupBegins() {}

    /**
     * A frame begins.
     *
     * @param whole whether its steps come from the accumulator, and not from a host
     * @param leastCap the real time that counts whatever the catch-up cap
     */
    default void frameBegins(long number, long nanos, boolean whole, long leastCap) {}

    /** Returns how many sends were waiting. */
    default int drain(QueuedInbox inbox, Recipient world) {
        return inbox.drain(world);
    }

    default void hostStepBegins(long nanos) {}

    default void frameEnded() {}

    default void speedSet(double speed) {}

    default void pausedSet(boolean paused) {}

    default void enabledSet(String name, boolean enabled) {}

    /** A restore follows, which may yet fail. */
    default void restoreBegins() {}

    default void restored() {}

    /** The last drain and the extra run of the last stage follow. */
    default void shutdownBegins() {}

    /** The app has closed, with or without a shutdown. */
    default void closed() {}
}
