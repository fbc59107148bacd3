package dev.heddle.hierarchy;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;

/**
 * The component that names an entity's parent. With {@link Hierarchy#plugin()}, spawning or inserting it links the
 * entity, and removing it unlinks. It cannot be written through a handle.
 *
 * <p>A link to a dead entity is undone. One that would make an entity its own ancestor is undone too, and fails the
 * observer that found it; {@link Hierarchy#setParent} refuses it beforehand instead. Any thread may hold one.
 *
 * @param entity the parent
 */
public record Parent(Entity entity) {
    /** Names a parent. */
    public Parent {
        requireNonNull(entity, "The parent is null. Remove the Parent component instead.");
    }
}
