package dev.heddle.host.internal.binding;

import dev.heddle.Entity;
import dev.heddle.host.NodeRef;

/**
 * The event that an entity has gained a node and its components, or has its node back after a restore. It may come
 * twice. Logs hold this record by its name and those of its fields.
 */
public record Bound(Entity entity, NodeRef reference) {}
