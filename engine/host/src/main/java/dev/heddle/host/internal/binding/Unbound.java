package dev.heddle.host.internal.binding;

import dev.heddle.Entity;
import dev.heddle.host.NodeRef;

/**
 * The event that an entity has lost its reference. The entity and the node may be dead, the reference may have no node,
 * and no {@link Bound} need have come before.
 */
public record Unbound(Entity entity, NodeRef reference) implements Parting {}
