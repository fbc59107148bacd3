package dev.heddle.host.collision;

import dev.heddle.Entity;

/**
 * The message and event that two entities have begun to touch. Any thread may hold one. It may gain components, so do
 * not match it with a record pattern.
 *
 * @param first the entity that the host named first
 * @param second the other
 */
public record CollisionStarted(Entity first, Entity second) {}
