package dev.heddle.host.collision;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;

/**
 * The message and event that two entities have begun to touch. Any thread may hold one.
 *
 * @param first the entity that the host named first
 * @param second the other
 */
public record CollisionStarted(Entity first, Entity second) {
    /**
     * Names the pair.
     *
     * @throws NullPointerException if either is null
     */
    public CollisionStarted {
        requireNonNull(first, "The first entity is null.");
        requireNonNull(second, "The second entity is null.");
    }
}
