package dev.heddle;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
    /**
     * Spawns an entity with these components. Use a {@link Spawner} to learn its id. The first may be a
     * {@link dev.heddle.prefab.Prefab}, whose components the others then replace or add to.
     */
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

    /**
     * Records commands now, to be applied after a span of the app's time. A delay that is set in a fixed stage counts
     * fixed time, and ends at the start of a step. Any other counts virtual time, and ends at the start of a frame. If
     * it inserts on, removes from or despawns just one entity, that is its owner.
     *
     * @throws IllegalArgumentException if the span is negative, or the commands hold a {@link #run} whose action is not
     *     a record, which no snapshot could hold
     */
    void after(Duration delay, Consumer<Commands> recording);

    /**
     * Like {@link #after(Duration, Consumer)}, under a name. It replaces the delay that has the same owner and name.
     *
     * @param owner the entity whose death cancels it and whose move takes it along, or null for none
     * @throws IllegalArgumentException also if the name is blank
     */
    void after(Duration delay, @Nullable Entity owner, String name, Consumer<Commands> recording);

    /**
     * Cancels the delay that has this owner and name, if one is waiting.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    void cancelDelay(@Nullable Entity owner, String name);

    /**
     * Starts a background task, with a copy of the request. The command fails when it is applied if the builder added
     * no task for the request's class, or if a snapshot could not hold the request.
     *
     * @param owner the entity whose death, or whose next request of the same class, cancels the task; null for none
     */
    void startTask(@Nullable Entity owner, Object request);

    /** Records {@link World#setEnabled}. With an unknown name, the command fails when it is applied. */
    void setEnabled(String systemOrSet, boolean enabled);

    /** Closes the app at the end of the frame, which also ends its server loop. */
    void closeApp();
}
