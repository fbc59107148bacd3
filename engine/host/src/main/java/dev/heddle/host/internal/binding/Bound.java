package dev.heddle.host.internal.binding;

import dev.heddle.Entity;

/** The event that an entity has gained a node and its components. It may come twice. */
public record Bound(Entity entity, Object node) {}
