package dev.heddle.cluster;

import static java.util.Objects.requireNonNull;

/**
 * An event that a world triggers to hand a value to its subscribers. They get a copy once its frame is in the journal.
 * Any thread may make one.
 *
 * @param value what a snapshot could hold, of up to 1 MiB
 */
public record Publish(Object value) {
    /** Refuses null. */
    public Publish {
        requireNonNull(value, "The value is null.");
    }
}
