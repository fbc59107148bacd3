package dev.heddle;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Direct access to entities and resources. Changes take effect at once.
 *
 * <p>It is available between driving calls, to one thread at a time; to exclusive systems; and inside
 * {@link Commands#run} and {@link Inbox#call}. Other use throws {@link IllegalStateException}. Any change is safe
 * inside a row loop: an entity that matched at the start, and still matches at its turn, is visited exactly once, and
 * no other is. Inside a batch or parallel loop, spawning, despawning, inserting, removing, triggering, trimming and
 * running a stage throw.
 *
 * <p>Components are checked as for {@link Commands}. Once the app has failed, every change throws
 * {@link IllegalStateException}. Reads between frames take no lock, so they must not overlap another thread's driving.
 * Only Heddle implements this interface, so it may gain methods.
 */
public interface World {
    /**
     * Spawns an entity with these components. The first may be a {@link dev.heddle.prefab.Prefab}, whose components the
     * others then replace or add to.
     *
     * @throws IllegalStateException if the world is out of ids
     * @throws SystemFailure if a lifecycle observer stops the app
     */
    Entity spawn(Object... components);

    /**
     * Spawns many entities with the same component types, faster than one by one. Each function is given the numbers
     * from 0 in turn, and makes one component type. If a function throws, nothing is spawned.
     *
     * @return the new ids, in order, as an unmodifiable list
     * @throws IllegalArgumentException if the count is negative, or a function returns more than one type
     * @throws IllegalStateException if the world is out of ids
     * @throws SystemFailure if a lifecycle observer stops the app
     */
    List<Entity> spawnBatch(int count, IntFunction<?>... components);

    /**
     * Despawns an entity, and says whether it was alive.
     *
     * @throws SystemFailure if a lifecycle observer stops the app
     */
    boolean despawn(Entity entity);

    /**
     * Adds components to an entity, replacing those of the same types.
     *
     * @throws IllegalArgumentException if the entity is not alive
     * @throws SystemFailure if a lifecycle observer stops the app
     */
    void insert(Entity entity, Object... components);

    /**
     * Removes those of these components that the entity has, and says whether it had any.
     *
     * @throws IllegalArgumentException if no component can have such a type
     * @throws SystemFailure if a lifecycle observer stops the app
     */
    boolean remove(Entity entity, Class<?>... types);

    /**
     * The entity's component, or null if it has none or is not alive.
     *
     * @throws IllegalArgumentException if no component can have such a type
     * @throws IllegalStateException in a parallel loop that writes the type
     */
    <T> @Nullable T get(Entity entity, Class<T> type);

    /**
     * The entity that has a component equal to the key, or empty if there is none. See {@link Index#find}.
     *
     * @throws IllegalArgumentException if the builder added no index for the key's type
     * @throws IllegalStateException in a parallel loop that writes the type
     */
    Optional<Entity> find(Object key);

    /**
     * Tells who points at an entity through a relation that has one target.
     *
     * @throws IllegalArgumentException as {@link SystemSetup#sources(Class)} does
     */
    Sources sources(Class<?> relation);

    /**
     * Tells who points at an entity through one field of a relation.
     *
     * @throws IllegalArgumentException as {@link SystemSetup#sources(Class, String)} does
     */
    Sources sources(Class<?> relation, String field);

    /**
     * Whether the entity is alive and has the component.
     *
     * @throws IllegalArgumentException if no component can have such a type
     */
    boolean has(Entity entity, Class<?> type);

    /** Whether the entity has been spawned and not despawned. */
    boolean isAlive(Entity entity);

    /** The number of live entities. */
    int entityCount();

    /**
     * A new query, usable whenever this world is. Its rows follow their entities through changes.
     *
     * @throws IllegalStateException in a parallel loop
     */
    Query query();

    /**
     * The resource of a type.
     *
     * @throws NoSuchElementException if there is none
     * @throws IllegalArgumentException for a primitive type
     */
    <T> T resource(Class<T> type);

    /**
     * The resource of a type, or empty if there is none.
     *
     * @throws IllegalArgumentException for a primitive type
     */
    <T> Optional<T> findResource(Class<T> type);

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
     * Removes a resource, and says whether there was one.
     *
     * @throws IllegalArgumentException for a primitive type, and for {@link dev.heddle.time.Time}
     */
    boolean removeResource(Class<?> type);

    /**
     * Runs the observers of the event's class and supertypes, and applies their commands.
     *
     * @throws IllegalArgumentException if the event is a {@code String} or a {@code Class}
     * @throws SystemFailure if an observer or one of its commands throws, and that stops the app
     */
    void trigger(Object event);

    /**
     * Runs the systems of a stage that the builder added on demand, and applies their commands.
     *
     * @throws IllegalArgumentException if it is no such stage
     * @throws IllegalStateException if the stage is running already
     * @throws SystemFailure if something in the stage stops the app
     */
    void runStage(Stage stage);

    /**
     * Random numbers for set-up and other code outside systems. They depend only on the app's seed, the name, and how
     * many have been drawn under that name, which snapshots hold. A draw counts as a change of the world.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    RandomGenerator random(String name);

    /**
     * Does some work, and meanwhile tells a listener of each entity that changes. It is for keeping a structure of your
     * own up to date, and costs much less than lifecycle observers. It reports every spawn, despawn, insertion and
     * removal, whoever makes it. Of writes through handles it reports those that are made with direct access, outside
     * batch and parallel loops.
     *
     * @param written the component types whose writes it reports
     * @param listener gets the entity's {@link Entity#bits()}. It is called in mid-change, so it must only note them,
     *     and neither use the world nor throw.
     */
    void watch(Collection<Class<?>> written, LongConsumer listener, Runnable work);

    /**
     * Records commands and applies them at once, which is the way to set a delay or start a task here. What a command
     * throws goes to the caller, and the later ones are dropped.
     *
     * @throws SystemFailure if an observer stops the app
     */
    void apply(Consumer<Commands> recording);

    /** How long the delay with this owner and name has still to wait, or empty if there is none. */
    Optional<Duration> timeLeft(@Nullable Entity owner, String name);

    /**
     * Switches a system or a set off or on. A system is skipped, as by a condition, while it or any of its sets is off.
     * Snapshots hold the switches, and a recording logs a call between frames.
     *
     * @throws IllegalArgumentException if no system or set has that name
     */
    void setEnabled(String systemOrSet, boolean enabled);

    /**
     * What {@link #setEnabled} last set for this very name, which at first is true.
     *
     * @throws IllegalArgumentException if no system or set has that name
     */
    boolean isEnabled(String systemOrSet);

    /**
     * Gives back the memory that despawned entities, empty tables and past bursts of commands and messages still hold.
     * It takes time in proportion to that memory, and counts as a structural change. Dead ids stay dead. It changes
     * which ids come next and where a table that is needed again comes in iteration, so runs that must agree must trim
     * at the same points.
     */
    void trim();

    /** How many commands have been skipped so far because their entity was dead. */
    long skippedCommands();

    /**
     * Why a component type is not split into columns, or empty if it is. A record with no fields needs none, and gives
     * empty too. Any thread may ask, at any time.
     *
     * @throws IllegalArgumentException if no component can have that type
     */
    Optional<String> whyNotInColumns(Class<?> type);
}
