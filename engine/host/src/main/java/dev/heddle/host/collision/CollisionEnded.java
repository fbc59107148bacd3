package dev.heddle.host.collision;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;

/**
 * The message and event that two entities no longer touch. Either may be dead. Any thread may hold one.
 *
 * @param first the entity that lost its node, or else the one that the host named first
 * @param second the other
 */
public record CollisionEnded(Entity first, Entity second) {
    /**
     * Names the pair.
     *
     * @throws NullPointerException if either is null
     */
    public CollisionEnded {
        requireNonNull(first, "The first entity is null.");
        requireNonNull(second, "The second entity is null.");
    }
}
