package dev.heddle;

/**
 * An entity lost a component, by a removal or a despawn. Any thread may hold one, but a mutable component in it may be
 * the world's own.
 *
 * @param <T> the component type
 * @param entity the entity, which is dead if it was despawned
 * @param value the component's last value
 */
public record Removed<T>(Entity entity, T value) {}
