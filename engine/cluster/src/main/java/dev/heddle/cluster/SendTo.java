package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

/**
 * An event that a world triggers to send another event to a world, exactly once and in order. If the receiver rejects
 * it, a warning is logged. Any thread may make one.
 *
 * @param worldId the id of the receiver
 * @param event what a snapshot could hold, of up to 1 MiB
 */
public record SendTo(String worldId, Object event) {
    /** Refuses what cannot be a world's id. */
    public SendTo {
        Names.require("world", worldId);
        requireNonNull(event, "The event is null.");
    }
}
