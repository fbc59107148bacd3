package dev.heddle;

/**
 * An entity gained a component, by a spawn, an insertion or a requirement. Any thread may hold one, but a mutable
 * component in it may be the world's own.
 *
 * @param <T> the component type
 * @param entity the entity, whose other new components are in place too
 * @param value the component
 */
public record Added<T>(Entity entity, T value) {}
