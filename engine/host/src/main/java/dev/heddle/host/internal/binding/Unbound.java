package dev.heddle.host.internal.binding;

import dev.heddle.Entity;

/** The event that an entity has lost its node. Either may be dead, and no {@link Bound} need have come before. */
public record Unbound(Entity entity, Object node) {}
