package dev.heddle.host.collision;

import dev.heddle.host.Host;
import java.util.List;
import java.util.Optional;

/**
 * A host whose nodes can touch. Heddle watches every node that has an entity, so these methods are also given nodes
 * that are neither solid bodies nor sensors, and should ignore them. As for any {@link Host}, Heddle calls it only on
 * the driving thread, and an exception is the calling system's failure.
 *
 * @param <N> the type of the nodes
 */
public interface PhysicsHost<N> extends Host<N> {
    /**
     * Starts reporting the node's contacts. It is called once, when the node gets an entity, and again in each step for
     * as long as it throws. A host that reports all does nothing.
     */
    default void watch(N node) {}

    /** Ends {@link #watch}, when the node loses its entity or a running app closes. The node may be dead. */
    default void unwatch(N node) {}

    /**
     * What the node touches now. It is asked once, in the first step after {@link #watch}, to find what began before
     * that, and again after a restore. By default the list is empty, as for a host that cannot tell.
     */
    default List<? extends N> touching(N node) {
        return List.of();
    }

    /**
     * For a body that is set up to report nothing, what to turn on, which Heddle logs as a warning. It is asked just
     * before {@link #watch}, so leave out what that turns on. By default there is none.
     */
    default Optional<String> missingContactSetting(N node) {
        return Optional.empty();
    }

    /**
     * Reports, in order, the contacts that have started and ended since the last call, also those of a node that has
     * died since. It is called in each step, and for each node that loses its entity, so it should only empty a queue.
     */
    void pollContacts(ContactReports<N> reports);
}
