package dev.heddle;

import java.util.function.Consumer;

/**
 * Records changes to be applied later: a system's when its stage ends, in the stage's total order and then in the order
 * of recording. A command aimed at an entity that is dead by then is skipped and counted.
 *
 * <p>It belongs to the thread that it was given to, for that run, and throws {@link IllegalStateException} elsewhere.
 * What cannot be a component (a {@code Class}, an {@link Entity}, an array, a collection or a map), and one type given
 * twice, throw {@link IllegalArgumentException} at the call and record nothing.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Commands {
    /** Spawns an entity with these components. Use a {@link Spawner} to learn its id. */
    void spawn(Object... components);

    /** Despawns an entity. */
    void despawn(Entity entity);

    /** Adds components to an entity, replacing those of the same types. */
    void insert(Entity entity, Object... components);

    /**
     * Removes those of these components that the entity has.
     *
     * @throws IllegalArgumentException if no component can have one of the types
     */
    void remove(Entity entity, Class<?>... types);

    /**
     * Adds or replaces the resource of this value's exact class.
     *
     * @throws IllegalArgumentException if the value is a {@code Class}, or of a class that is private to the JDK
     */
    void insertResource(Object resource);

    /**
     * Adds or replaces the resource of a type, which may be an interface.
     *
     * @throws IllegalArgumentException if the type is primitive, {@link dev.heddle.time.Time} or not the value's
     */
    <T> void insertResource(Class<T> type, T resource);

    /**
     * Removes a resource, if there is one.
     *
     * @throws IllegalArgumentException for a primitive type, and for {@link dev.heddle.time.Time}
     */
    void removeResource(Class<?> type);

    /**
     * Runs the observers of an event, and applies their commands before the next command.
     *
     * @throws IllegalArgumentException if the event is a {@code String} or a {@code Class}
     */
    void trigger(Object event);

    /** Runs an action with direct access, on the driving thread, in its place among the commands. */
    void run(Consumer<World> action);

    /** Closes the app at the end of the frame, which also ends its server loop. */
    void closeApp();
}
