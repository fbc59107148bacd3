package dev.heddle.app;

import static java.util.Objects.requireNonNull;

import dev.heddle.Added;
import dev.heddle.AppExit;
import dev.heddle.Disabled;
import dev.heddle.EventDecoder;
import dev.heddle.Inbox;
import dev.heddle.ObserverFactory;
import dev.heddle.OnDeadTarget;
import dev.heddle.OnceFactory;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.Sender;
import dev.heddle.SnapshotRules;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.SystemFailure;
import dev.heddle.TaskWork;
import dev.heddle.World;
import dev.heddle.internal.frame.AppSettings;
import dev.heddle.internal.frame.BuiltInPlugin;
import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.frame.Engine.Call;
import dev.heddle.internal.persist.AppImages;
import dev.heddle.internal.query.jit.Preload;
import dev.heddle.internal.relation.RelationField;
import dev.heddle.internal.storage.Indexable;
import dev.heddle.internal.system.Registration;
import dev.heddle.internal.system.StageOrder;
import dev.heddle.internal.task.TaskType;
import dev.heddle.internal.text.Names;
import dev.heddle.internal.types.Keys;
import dev.heddle.internal.world.Lifecycles;
import dev.heddle.profile.Plan;
import dev.heddle.profile.Profiler;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A world and the systems that run on it.
 *
 * <p>The <em>driving</em> methods run frames or parts of them. Any thread may drive, one at a time. They throw
 * {@link IllegalStateException}, and harm nothing, if the app is being driven already, also by a {@link ServerLoop} or
 * a replay, has failed or is closed. They throw {@link SystemFailure} if a system, condition, observer or command stops
 * the app. An interrupt never aborts them, and stays set. The first of them runs {@link Stage#STARTUP}. A negative
 * duration counts as 0.
 */
public final class App implements AutoCloseable {
    final Engine engine;

    private App(Engine engine) {
        this.engine = engine;
    }

    /** A builder with no systems. Any thread may call it. */
    public static Builder builder() {
        return new Builder();
    }

    /** Drives {@link Stage#STARTUP} alone, without a frame, unless it has run already. */
    public void start() {
        engine.drive(Call.START);
    }

    /** Drives a whole frame, whose delta is the time on the app's clock since the last one, or 0 the first time. */
    public void update() {
        engine.drive(Call.UPDATE);
    }

    /** Drives a whole frame with this real delta. */
    public void advance(Duration delta) {
        engine.drive(Call.ADVANCE, delta);
    }

    /**
     * Drives frames of simulated time, each exactly one fixed step long. No clock, catch-up cap or speed applies, but a
     * paused app runs no fixed stage. It stops early if the app closes, as by {@link dev.heddle.Commands#closeApp}.
     *
     * @return the number of frames that it ran
     * @throws IllegalArgumentException if the number is negative
     */
    public long step(long steps) {
        if (steps < 0) {
            throw new IllegalArgumentException("Cannot run " + steps + " steps; give 0 or more.");
        }
        if (steps == 0) {
            start();
        }
        long done = 0;
        for (; done < steps && (done == 0 || !isClosed()); done++) {
            engine.drive(Call.SIMULATED_STEP);
        }
        return done;
    }

    /**
     * Drives the stages before the steps, for a host that owns the rate of steps. Until {@link #endFrame}, this method,
     * {@link #update} and {@link #advance} throw.
     */
    public void beginFrame(Duration delta) {
        engine.drive(Call.BEGIN_FRAME, delta);
    }

    /**
     * Drives one step of this length, which the speed does not scale. If no frame is open, it begins one by the clock.
     */
    public void runFixedStep(Duration step) {
        engine.drive(Call.FIXED_STEP, step);
    }

    /** Drives the stages after the steps. If no frame is open, it begins one by the clock. */
    public void endFrame() {
        engine.drive(Call.END_FRAME);
    }

    /**
     * Sets the speed of virtual time, as a system can through {@link TimeSettings}. It works wherever the {@link World}
     * does.
     *
     * @throws IllegalArgumentException if the speed is negative or not finite
     * @throws IllegalStateException where the world refuses changes
     */
    public void setSpeed(double speed) {
        engine.setSpeed(speed);
    }

    /**
     * Sets the host's pause, which is apart from the systems' own in {@link TimeSettings}. Either stops virtual time
     * and the fixed stages. It works wherever the {@link World} does.
     *
     * @throws IllegalStateException where the world refuses changes
     */
    public void setPaused(boolean paused) {
        engine.setPaused(paused);
    }

    /** What {@link #setPaused} last set, for the threads that may call it. */
    public boolean isPaused() {
        return engine.isPaused();
    }

    /** Direct access, which works between driving calls. Any thread may ask for it. */
    public World world() {
        return engine.world();
    }

    /** The way in for other threads. Any thread may ask for it. */
    public Inbox inbox() {
        return engine.inbox();
    }

    /**
     * A way in with room for this many waiting sends, which no flood can take. Any thread may ask. Close it after use:
     * all quotas together may come to the builder's {@code inboxCapacity}, beside the plain inbox's own room.
     *
     * @throws IllegalArgumentException if the quota is below 1 or above that capacity
     * @throws IllegalStateException if other senders hold too much of it
     */
    public Sender newSender(int quota) {
        return engine.inbox().newSender(quota);
    }

    /** The order of the systems and the reasons for it, which needs no frame to have run. Any thread may ask for it. */
    public Plan plan() {
        return engine.plan();
    }

    /** What measures where the frames' time goes, once it is started. Any thread may ask for it. */
    public Profiler profiler() {
        return engine.profiler();
    }

    /**
     * Refuses new sends, delivers those that were accepted, writes {@link AppExit}, runs {@link Stage#LAST} once more
     * and releases the app's own threads. An app that has failed, or that neither a driving call nor a
     * {@link ServerLoop} has started, runs no system. The world still works afterwards, so that it can be inspected, or
     * made ready for a last snapshot.
     *
     * <p>Any thread may call it, any number of times. During a frame it returns at once, and takes effect at that
     * frame's end, on the driving thread.
     *
     * @throws SystemFailure if that last work stops the app, which is closed all the same
     */
    @Override
    public void close() {
        engine.close();
    }

    /** Whether closing has finished. Any thread may ask. */
    public boolean isClosed() {
        return engine.isClosed();
    }

    /**
     * Describes one app. It is not thread-safe. A setting that is out of range throws {@link IllegalArgumentException}
     * at once, and so does a blank name; parts that do not fit together fail {@link #build}. Every method throws
     * {@link IllegalStateException} once the app is built.
     */
    public static final class Builder {
        private static final int MAX_THREADS = 1024;
        private static final int MAX_INBOX_CAPACITY = 1 << 30;

        static {
            Preload.start();
        }

        private final AppSettings settings = new AppSettings();
        private final Set<Plugin> plugins = new HashSet<>();
        private boolean built;

        private Builder() {}

        /**
         * How many threads may run systems at once, the driver included. The default is the number of cores, or one
         * more than the parallelism of a {@link #pool}. With 1, systems run on the driver alone.
         *
         * @throws IllegalArgumentException unless it is from 1 to 1,024
         */
        public Builder threads(int threads) {
            open().threads = OptionalInt.of(requireInRange("threads", threads, MAX_THREADS));
            return this;
        }

        /**
         * Borrows helper threads from this pool, which the app never shuts down. By default apps share one pool, unless
         * they ask for more threads than there are cores.
         */
        public Builder pool(ForkJoinPool pool) {
            open().pool = requireNonNull(pool, "The pool is null.");
            return this;
        }

        /**
         * Offers all work to the helper threads, even what is too cheap to gain from them. Without this, a test of a
         * small app mostly runs on one thread. It never changes a result.
         */
        public Builder alwaysParallel() {
            open().alwaysParallel = true;
            return this;
        }

        /**
         * How many sends may wait in the plain inbox, and how many more in all {@link App#newSender senders} together.
         * The default is 16,384; each place takes 4 to 8 bytes, used or not, and three times that once there has been a
         * sender.
         *
         * @throws IllegalArgumentException unless it is from 1 to 2<sup>30</sup>
         */
        public Builder inboxCapacity(int capacity) {
            open().inboxCapacity = requireInRange("inboxCapacity", capacity, MAX_INBOX_CAPACITY);
            return this;
        }

        /**
         * How deep observers may set each other off through commands before that fails. The default is 1,000.
         *
         * @throws IllegalArgumentException if it is below 1
         */
        public Builder cascadeLimit(int depth) {
            open().cascadeLimit = requireInRange("cascadeLimit", depth, Integer.MAX_VALUE);
            return this;
        }

        /**
         * How many messages or removals of one type may be kept beyond their time, for a step or a skipped system to
         * see. The default is 65,536.
         *
         * @throws IllegalArgumentException if it is below 1
         */
        public Builder messageBacklog(int messages) {
            open().messageBacklog = requireInRange("messageBacklog", messages, Integer.MAX_VALUE);
            return this;
        }

        /**
         * The length of a step in {@link App#update} and {@link App#advance}. The default is a 60th of a second.
         *
         * @throws IllegalArgumentException unless it is above 0
         */
        public Builder fixedStep(Duration step) {
            open().timeSettings = settings.timeSettings.withFixedStep(step);
            return this;
        }

        /**
         * The most real time that one frame counts, which bounds its steps. The default is 250 ms, or one step if that
         * is longer.
         *
         * @throws IllegalArgumentException unless it is above 0
         */
        public Builder catchUpCap(Duration cap) {
            open().timeSettings = settings.timeSettings.withCatchUpCap(cap);
            settings.hasOwnCatchUpCap = true;
            return this;
        }

        /**
         * The clock that {@link App#update} reads, in nanoseconds. The default is {@link System#nanoTime}. It is read
         * on the driving thread.
         */
        public Builder clock(LongSupplier nanoTime) {
            open().clock = requireNonNull(nanoTime, "The clock is null.");
            return this;
        }

        /**
         * The seed of {@link dev.heddle.Row#random()} and {@link dev.heddle.SystemSetup#random()}. The default is 0,
         * and a restored snapshot brings its own.
         */
        public Builder seed(long seed) {
            open().seed = seed;
            return this;
        }

        /**
         * Keeps the app going after an exception, dropping only the commands of the run that failed. That run still
         * counts: its changes and messages are not offered again. It replaces any earlier handler. The handler runs on
         * the driving thread, without direct access. An {@link Error}, or a handler that throws, still stops the app.
         */
        public Builder onFailure(Consumer<SystemFailure> handler) {
            open().onFailure = requireNonNull(handler, "The handler is null.");
            return this;
        }

        /**
         * Makes an exception cost only the row, message or command that threw it. Its own commands are dropped, what it
         * has written stays, the {@link #onFailure} handler hears of it, and the loop and the run go on. The outcome is
         * the same at any thread count.
         *
         * <p>That applies to {@code forEach} on a query or a message reader, {@code parallelForEach} and
         * {@code parallelCollect}, and to commands, in systems and observers. Of nested loops the outermost skips its
         * row or message. A {@code catch} around such a loop no longer sees the exception. A batch or a {@code for}
         * loop that throws still fails the run. The handler gets at most 1,000 rows and messages of one run, and a
         * warning counts the rest. Without a handler, {@link #build} fails.
         */
        public Builder isolateFailures() {
            open().isolatesFailures = true;
            return this;
        }

        /**
         * Lets a plugin add its parts, now, unless an equal one already has. So plugins can add those that they need.
         */
        public Builder addPlugin(Plugin plugin) {
            open();
            if (plugins.add(requireNonNull(plugin, "The plugin is null."))) {
                plugin.addTo(this);
                if (plugin instanceof BuiltInPlugin builtIn) {
                    builtIn.addTo(settings);
                }
            }
            return this;
        }

        /**
         * Adds or replaces the resource of this value's exact class.
         *
         * @throws IllegalArgumentException for the time and its settings, and as {@link World#insertResource(Object)}
         *     does
         */
        public Builder addResource(Object resource) {
            open().addResource(Keys.ofResource(resource), resource);
            return this;
        }

        /**
         * Adds or replaces the resource of a type, which may be an interface.
         *
         * @throws IllegalArgumentException for the time and its settings, and as {@link World#insertResource(Class,
         *     Object)} does
         */
        public <T> Builder addResource(Class<T> type, T resource) {
            Keys.requireResource(type, resource);
            open().addResource(type, resource);
            return this;
        }

        /** Adds a system that runs each time its stage does. No other system or observer may have its name. */
        public Builder addSystem(Stage stage, String name, SystemFactory factory) {
            requireNonNull(factory, "The setup function is null.");
            return register(stage, name, Registration.forever(factory), factory.getClass());
        }

        /** Adds a system that runs each time its stage does, until its body returns true. */
        public Builder addOnce(Stage stage, String name, OnceFactory factory) {
            requireNonNull(factory, "The setup function is null.");
            return register(stage, name, factory, factory.getClass());
        }

        private Builder register(Stage stage, String name, OnceFactory factory, Class<?> author) {
            requireNonNull(stage, "The stage is null.");
            open().registrations.add(new Registration.OfSystem(stage, Names.require(name), factory, author));
            return this;
        }

        /**
         * Declares a set of systems, which may stay empty. Systems can then be ordered against it whether or not the
         * plugins that would {@linkplain dev.heddle.SystemSetup#inSet join} it are there. Those before it always run
         * before those after it. Declaring it again changes nothing.
         */
        public Builder addSet(String name) {
            open().sets.add(Names.require(name));
            return this;
        }

        /**
         * Adds an observer of the events of a class and its subtypes. Observers run in the order that they are added.
         *
         * @throws IllegalArgumentException for {@code String}, {@code Class}, a primitive, the message {@link AppExit},
         *     or a lifecycle event, which has a method of its own
         */
        public <E> Builder addObserver(Class<E> eventType, String name, ObserverFactory<E> factory) {
            Keys.requireEventType(requireNonNull(eventType, "The event type is null."));
            if (eventType == Added.class || eventType == Replaced.class || eventType == Removed.class) {
                throw new IllegalArgumentException(eventType.getSimpleName()
                        + " is observed for one component type. Use on" + eventType.getSimpleName() + " instead.");
            }
            if (eventType == AppExit.class) {
                throw new IllegalArgumentException(
                        "AppExit is a message. Read it with readMessages, in a system of LAST.");
            }
            return observe(eventType, null, name, factory);
        }

        /**
         * Adds an observer of entities that gain a component. It runs once the spawn or insertion is complete.
         *
         * @throws IllegalArgumentException if no component can have such a type
         */
        public <T> Builder onAdded(Class<T> type, String name, ObserverFactory<Added<T>> factory) {
            Keys.requireComponentType(type);
            return observe(type, Lifecycles.Kind.ADDED, name, factory);
        }

        /**
         * Adds an observer of components that are inserted over others of their type.
         *
         * @throws IllegalArgumentException if no component can have such a type
         */
        public <T> Builder onReplaced(Class<T> type, String name, ObserverFactory<Replaced<T>> factory) {
            Keys.requireComponentType(type);
            return observe(type, Lifecycles.Kind.REPLACED, name, factory);
        }

        /**
         * Adds an observer of entities that lose a component. It runs once the removal or despawn is complete.
         *
         * @throws IllegalArgumentException if no component can have such a type
         */
        public <T> Builder onRemoved(Class<T> type, String name, ObserverFactory<Removed<T>> factory) {
            Keys.requireComponentType(type);
            return observe(type, Lifecycles.Kind.REMOVED, name, factory);
        }

        private Builder observe(
                Class<?> type, Lifecycles.@Nullable Kind kind, String name, ObserverFactory<?> factory) {
            requireNonNull(factory, "The setup function is null.");
            open().registrations.add(new Registration.OfObserver(type, kind, Names.require(name), factory));
            return this;
        }

        /** Lets {@link Inbox#sendNamed} send events under a name, which no other named event may have. */
        public Builder addNamedEvent(String name, EventDecoder decoder) {
            open().namedEvents.add(Map.entry(Names.require(name), requireNonNull(decoder, "The decoder is null.")));
            return this;
        }

        /**
         * Makes one component type bring another along: an entity that is given the first, and lacks the second, gets a
         * default. A direct requirement wins over an indirect one, and otherwise the first that is found depth first.
         *
         * @param defaultValue called once for each such entity, on the thread that applies the change. That change
         *     fails if it throws, or gives null or another class.
         * @throws IllegalArgumentException if no component can have such a type
         */
        public <R> Builder addRequirement(Class<?> type, Class<R> required, Supplier<? extends R> defaultValue) {
            Keys.requireComponentType(type);
            Keys.requireComponentType(required);
            open().requirements
                    .add(new AppSettings.Required(
                            type, required, requireNonNull(defaultValue, "The default is null.")));
            return this;
        }

        /**
         * Lets {@link World#find} and {@link dev.heddle.SystemSetup#index} look entities up by their value of a
         * component type.
         *
         * @throws IllegalArgumentException if the type is a tag, or is not deeply immutable and compared by value
         */
        public Builder addIndex(Class<?> type) {
            open().indexed.add(Indexable.require(type));
            return this;
        }

        /**
         * Makes a record that points at an entity a relation, so that {@link dev.heddle.SystemSetup#sources} can tell
         * who points at whom. A field that is null points at nobody. A write through a handle may change the record's
         * other fields, but a new target takes an insertion.
         *
         * @param fields the fields of type {@code Entity} that are its targets. It needs none if the record has just
         *     one.
         * @throws IllegalArgumentException if the type is not a record, or has no such field
         */
        public Builder addRelation(Class<? extends Record> type, OnDeadTarget onDeadTarget, String... fields) {
            open().relations.addAll(RelationField.of(type, requireNonNull(onDeadTarget, "The rule is null."), fields));
            return this;
        }

        /**
         * Adds the background task that {@link dev.heddle.Commands#startTask} starts for requests of exactly one class.
         *
         * @param executor runs the work. The app never shuts it down.
         * @param maxInFlight how many of these tasks may run at once. The others wait in the order of their starts.
         * @throws IllegalArgumentException if the limit is below 1, or the type is abstract or has a task already
         */
        public <R> Builder addTask(Class<R> requestType, Executor executor, int maxInFlight, TaskWork<? super R> work) {
            requireInRange("maxInFlight", maxInFlight, Integer.MAX_VALUE);
            if (open().tasks.putIfAbsent(requestType, TaskType.of(requestType, executor, maxInFlight, work)) != null) {
                throw new IllegalArgumentException(Keys.nameOf(requestType) + " has a task already. Add it only once.");
            }
            settings.rules.declare(requestType);
            return this;
        }

        /**
         * Makes a component type sparse, which suits one that comes and goes often. Adding or removing it then leaves
         * the entity in its table and row, and queries test for it row by row. Everything else is written as before,
         * and a snapshot loads whether or not the type was sparse when it was taken.
         *
         * <p>Entities come in another order, since the type no longer sorts them into tables. {@code with} and
         * {@code without} on it do not let two systems that write the same type run at once. Its fields take memory for
         * every row of a table in which any entity has had it, so keep it small.
         *
         * @throws IllegalArgumentException if no component can have such a type, and for {@link Disabled}
         */
        public Builder addSparse(Class<?> type) {
            Keys.requireComponentType(type);
            if (type == Disabled.class) {
                throw new IllegalArgumentException(
                        "Disabled cannot be sparse, since queries skip it table by table. For a tag that comes and goes often, use one of your own.");
            }
            open().sparse.add(type);
            return this;
        }

        /** Adds to the rules by which snapshots save and load this app's types. It calls the function at once. */
        public Builder snapshotRules(Consumer<SnapshotRules> rules) {
            requireNonNull(rules, "The function is null.").accept(open().rules);
            return this;
        }

        /**
         * Refuses write handles for a component or resource type. A component can then change only by insertion and
         * removal, all of which its lifecycle observers see.
         */
        public Builder forbidWrites(Class<?> type) {
            open().unwritable.add(requireNonNull(type, "The type is null."));
            return this;
        }

        /**
         * Adds a stage of your own that has no place in the frame, and runs when {@link World#runStage} asks for it.
         */
        public Builder addStageOnDemand(Stage stage) {
            open().onDemand.add(requireNonNull(stage, "The stage is null."));
            return this;
        }

        /**
         * Like {@link #addStageOnDemand}, for every stage that passes a test. It is for a family of stages that are too
         * many to list. Any thread may run the test, which must always give the same answer for a stage.
         */
        public Builder addStagesOnDemand(Predicate<Stage> test) {
            open().isOnDemand = settings.isOnDemand.or(requireNonNull(test, "The test is null."));
            return this;
        }

        /** Places a stage of your own directly before another. It runs as often as its anchor, on the same clock. */
        public Builder addStageBefore(Stage anchor, Stage stage) {
            return addStage(anchor, stage, false);
        }

        /** Places a stage of your own directly after another. It runs as often as its anchor, on the same clock. */
        public Builder addStageAfter(Stage anchor, Stage stage) {
            return addStage(anchor, stage, true);
        }

        private Builder addStage(Stage anchor, Stage stage, boolean after) {
            requireNonNull(anchor, "The anchor is null.");
            requireNonNull(stage, "The stage is null.");
            open().insertions.add(new StageOrder.Insertion(anchor, stage, after));
            return this;
        }

        /**
         * Adds a listener that runs with direct access, on the driving thread, once a stage's commands have been
         * applied. Stages with no systems may be left out, but never {@link Stage#FIRST}. What it throws is a
         * {@link SystemFailure}.
         */
        public Builder afterEachStage(BiConsumer<Stage, World> listener) {
            open().afterEachStage.add(requireNonNull(listener, "The listener is null."));
            return this;
        }

        /**
         * Adds a listener that runs with direct access at the end of each restore, on the restoring thread and after
         * the listeners that were added before it. It is for rebuilding what snapshots leave out, such as a transient
         * resource. What it throws is a {@link SystemFailure}, and the restore is not undone.
         *
         * <p>Observers and change filters see its changes as they see any others. A replay runs it too, also at its
         * start, and neither logs nor supplies an {@link dev.heddle.External} meanwhile. So an app goes on bit for bit
         * only if its systems do not react to those changes, and a replay lists them among its gaps.
         */
        public Builder afterRestore(Consumer<World> listener) {
            open().afterRestore.add(requireNonNull(listener, "The listener is null."));
            return this;
        }

        /**
         * For tests: runs everything on the driving thread, in orders that more threads could produce, drawn from a
         * seed. It overrides {@link #threads}, and changes a result only if systems share more than they declare.
         */
        public Builder shuffleSchedule(long seed) {
            open().shuffleSeed = OptionalLong.of(seed);
            return this;
        }

        /**
         * For tests: stops the app, with an {@link AssertionError} as the cause, when a system or observer changes a
         * mutable object or a column that it only declared to read. It hashes all such data twice for each run, which
         * is slow.
         */
        public Builder auditReads() {
            open().auditsReads = true;
            return this;
        }

        /**
         * Runs every setup function, on this thread, and compiles the schedule. No system runs yet. It throws whatever
         * a setup function does.
         *
         * @throws IllegalStateException for a cycle, a duplicate or unknown name or requirement, a stage that has no
         *     place, or a second call: two apps must not share one builder's resources
         */
        public App build() {
            open();
            built = true;
            Engine engine = new Engine(settings);
            new AppImages(engine).sealRules();
            return new App(engine);
        }

        private AppSettings open() {
            if (built) {
                throw new IllegalStateException("This builder has been built. For another app, start a new builder;"
                        + " a Plugin can hold what the two have in common.");
            }
            return settings;
        }

        private static int requireInRange(String setting, int value, int highest) {
            if (value < 1 || value > highest) {
                throw new IllegalArgumentException(
                        setting + " is " + value + "; give a number from 1 to " + highest + ".");
            }
            return value;
        }
    }
}
