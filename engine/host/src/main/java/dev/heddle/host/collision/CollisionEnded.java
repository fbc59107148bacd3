package dev.heddle.host.collision;

import dev.heddle.Entity;

/**
 * The message and event that two entities no longer touch. Either may be dead. Any thread may hold one. It may gain
 * components, so do not match it with a record pattern.
 *
 * @param first the entity that lost its node, or else the one that the host named first
 * @param second the other
 */
public record CollisionEnded(Entity first, Entity second) {}
