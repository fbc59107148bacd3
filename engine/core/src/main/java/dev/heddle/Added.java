package dev.heddle;

import static java.util.Objects.requireNonNull;

/**
 * An entity gained a component, by a spawn, an insertion or a requirement. Any thread may hold one, but a mutable
 * component in it may be the world's own.
 *
 * @param <T> the component type
 * @param entity the entity, whose other new components are in place too
 * @param value the component
 */
public record Added<T>(Entity entity, T value) {
    /**
     * Describes the change.
     *
     * @throws NullPointerException if an argument is null
     */
    public Added {
        requireNonNull(entity, "The entity is null.");
        requireNonNull(value, "The value is null.");
    }
}
