package dev.heddle;

import static java.util.Objects.requireNonNull;

/**
 * A component was inserted over one of the same type. Writing through a handle does not count. Any thread may hold one,
 * but a mutable component in it may be the world's own.
 *
 * @param <T> the component type
 * @param entity the entity
 * @param oldValue the component that it had
 * @param newValue the component that it has now
 */
public record Replaced<T>(Entity entity, T oldValue, T newValue) {
    /**
     * Describes the change.
     *
     * @throws NullPointerException if an argument is null
     */
    public Replaced {
        requireNonNull(entity, "The entity is null.");
        requireNonNull(oldValue, "The old value is null.");
        requireNonNull(newValue, "The new value is null.");
    }
}
