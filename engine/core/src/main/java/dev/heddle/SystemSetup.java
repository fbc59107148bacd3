package dev.heddle;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * Where a system asks for its handles and says when it runs. Asking for a handle is what declares the access.
 *
 * <p>It is for the thread that calls {@code build()}, and every method throws {@link IllegalStateException} once the
 * setup function has returned. Only Heddle implements this interface, so it may gain methods.
 */
public interface SystemSetup {
    /** A new query, which matches every entity until it is given terms. */
    Query query();

    /**
     * Finds entities by the value of a component. This counts as reading that type on every entity.
     *
     * @throws IllegalArgumentException if the builder added no index for the type
     */
    <T> Index<T> index(Class<T> type);

    /**
     * Tells who points at an entity through a relation that has one target. It conflicts with nothing, since links
     * change only as commands are applied or with direct access.
     *
     * @throws IllegalArgumentException if the builder added no such relation, or one with several targets
     */
    Sources sources(Class<?> relation);

    /**
     * Like {@link #sources(Class)}, for one field of a relation.
     *
     * @throws IllegalArgumentException if the builder added no relation for that field
     */
    Sources sources(Class<?> relation, String field);

    /** Records changes that are applied when the stage ends. It conflicts with nothing. */
    Commands commands();

    /** Runs parallel loops over numbers instead of rows. It conflicts with nothing. */
    ParallelFor parallelFor();

    /** Spawns with an id that is known at once. Two systems that hold a spawner never overlap. */
    Spawner spawner();

    /**
     * Reads a resource, which need not exist yet.
     *
     * @throws IllegalArgumentException for a primitive type
     */
    <T> ReadResource<T> readResource(Class<T> type);

    /**
     * Reads, replaces or changes a resource, which need not exist yet.
     *
     * @throws IllegalArgumentException for a primitive type, and for one whose writes are forbidden, such as the time
     *     or a state
     */
    <T> WriteResource<T> writeResource(Class<T> type);

    /**
     * Reads the messages that are written as exactly this type.
     *
     * @throws IllegalArgumentException for a primitive type, and for a lifecycle event such as {@link Removed}
     */
    <T> MessageReader<T> readMessages(Class<T> type);

    /**
     * Writes messages of a type. This conflicts with all its other readers and writers.
     *
     * @throws IllegalArgumentException for {@link AppExit}, which only the app writes, and as {@link #readMessages}
     *     does
     */
    <T> MessageWriter<T> writeMessages(Class<T> type);

    /**
     * Reads the removals of a component type, despawns included. They are kept until this system next runs, up to the
     * builder's {@code messageBacklog}.
     *
     * @throws IllegalArgumentException if no component can have the type
     */
    <T> MessageReader<Removed<T>> removed(Class<T> type);

    /**
     * Random numbers that depend only on the app's seed, this system's name and how often its turn has come. A parallel
     * loop uses {@link Row#random()} instead. The generator throws {@link IllegalStateException} there, and outside
     * this system's run.
     */
    RandomGenerator random();

    /**
     * A stream of random numbers that is independent of {@link #random()}, {@link Row#random()} and all other streams.
     *
     * @throws IllegalArgumentException if the name is blank, or this system has asked for it before
     */
    RandomStream randomStream(String name);

    /**
     * State of this system's own, which snapshots save under a name. Hold a collection in a record, which keeps its
     * element type.
     *
     * @param initial called now, and again whenever a restored snapshot has no value of that name
     * @throws IllegalArgumentException if the name is blank or the type is primitive
     */
    <T> Local<T> local(String name, Class<T> type, Supplier<? extends T> initial);

    /**
     * Takes values from outside the app in a way that a recording logs and a replay supplies. It puts this system on
     * the driving thread, and conflicts with nothing. A log knows each by its system's name and the order of these
     * calls.
     *
     * @throws IllegalArgumentException for a primitive type
     */
    <T> External<T> external(Class<T> type);

    /**
     * The app's inbox, so that a plugin can hand it to threads of its own. It conflicts with nothing, and works from
     * any thread, also outside this system's runs. What systems send themselves arrives in an order that depends on the
     * threads.
     */
    Inbox inbox();

    /**
     * Tells whether a {@link dev.heddle.snapshot.Replay} is driving the app, so that a system can leave out what it
     * does to the outside, such as sending packets. The answer must not change the world, or the replay will differ. It
     * works where this system's other handles do.
     */
    BooleanSupplier replaying();

    /** Gives direct access, and makes the system exclusive: it runs alone, on the driving thread. */
    World world();

    /**
     * Runs this system after the named systems or sets. It sees their writes, but their commands still wait for the end
     * of the stage. A name in an earlier stage is allowed and changes nothing. An unknown name, a cycle, an order that
     * the stages contradict, or use in an observer fails {@code build()}.
     *
     * @throws IllegalArgumentException if a name is blank
     */
    SystemSetup after(String... names);

    /**
     * Runs this system before the named systems or sets. A name in a later stage is allowed and changes nothing. An
     * unknown name, a cycle, an order that the stages contradict, or use in an observer fails {@code build()}.
     *
     * @throws IllegalArgumentException if a name is blank
     */
    SystemSetup before(String... names);

    /**
     * Adds this system to a set, so that others can be ordered against all its members by one name. Use in an observer
     * fails {@code build()}.
     *
     * @throws IllegalArgumentException if a name is blank
     */
    SystemSetup inSet(String name);

    /** Skips this system unless the condition holds. Several are tested in order, up to the first that fails. */
    SystemSetup runIf(Condition condition);

    /**
     * Sets a condition up without gating this system, for its body or another condition to test. The condition's change
     * filters count from its own last test.
     */
    BooleanSupplier testOf(Condition condition);

    /** Runs this system on the thread that drives the app. The bodies of its parallel loops still run anywhere. */
    SystemSetup onDriverThread();
}
