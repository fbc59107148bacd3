package dev.heddle;

import static java.util.Objects.requireNonNull;

/**
 * An entity lost a component, by a removal or a despawn. Any thread may hold one, but a mutable component in it may be
 * the world's own.
 *
 * @param <T> the component type
 * @param entity the entity, which is dead if it was despawned
 * @param value the component's last value
 */
public record Removed<T>(Entity entity, T value) {
    /**
     * Describes the change.
     *
     * @throws NullPointerException if an argument is null
     */
    public Removed {
        requireNonNull(entity, "The entity is null.");
        requireNonNull(value, "The value is null.");
    }
}
