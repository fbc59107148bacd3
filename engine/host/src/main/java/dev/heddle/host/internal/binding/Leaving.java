package dev.heddle.host.internal.binding;

import dev.heddle.Entity;
import java.util.List;

/** The event that these entities are about to lose their nodes, which the host has taken out of its tree. */
public record Leaving(List<Entity> entities) implements Parting {}
