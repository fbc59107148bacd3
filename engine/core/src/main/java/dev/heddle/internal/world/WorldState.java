package dev.heddle.internal.world;

import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.command.Action;
import dev.heddle.internal.delay.Delays;
import dev.heddle.internal.message.Channels;
import dev.heddle.internal.relation.Relations;
import dev.heddle.internal.run.AppContext;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.task.Tasks;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of one world, which refer to each other through this object. */
public final class WorldState {
    public final AppContext app;
    public final DriverLock lock = new DriverLock();
    public final Observers observers = new Observers();
    public final Externals externals = new Externals();
    public final FailurePolicy failures;
    public final DirectAccess access;
    public final Applier applier;
    public final World world;
    public final Channels channels;
    public final Lifecycles lifecycles;
    public final AppSnapshotRules rules;
    public final Driver driver;
    public final Relations relations;
    public final JointSpawns jointSpawns;
    public final Delays delays;
    public final Tasks tasks;
    public final Switches switches = new Switches();
    public final Arrivals arrivals = new Arrivals();

    /** Hears of each system that has run, if the app is being stepped through. Any thread may set it. */
    public volatile @Nullable BiConsumer<String, World> afterEachSystem;

    final WorldRandom random = new WorldRandom();
    final WorldQueries queries;
    private long seed;

    public WorldState(
            AppContext app,
            Driver driver,
            AppSnapshotRules rules,
            int cascadeLimit,
            int messageBacklog,
            @Nullable Consumer<SystemFailure> onFailure) {
        this.app = app;
        this.driver = driver;
        seed = app.seed();
        this.rules = rules;
        relations = new Relations(app.storage());
        jointSpawns = new JointSpawns(app.storage(), relations);
        delays = new Delays(app.storage());
        tasks = new Tasks(app.storage(), rules, driver::isReplaying);
        channels = new Channels(messageBacklog);
        app.storage().onTrim(channels::trim);
        lifecycles = new Lifecycles(app.storage(), channels);
        failures = new FailurePolicy(onFailure, lock);
        access = new DirectAccess(app, lock, failures);
        applier = new Applier(this, cascadeLimit);
        queries = new WorldQueries(this, access);
        world = new DirectWorld(this);
    }

    public static WorldState of(World world) {
        return ((DirectWorld) world).state;
    }

    /** Whether the holder of the driver lock has direct access, and is inside no loop, change or observer. */
    public boolean isAtRest() {
        return access.isOutsideAdmitted()
                && !queries.isLooping()
                && applier.directNesting() == 0
                && app.storage().guard.isUnlocked();
    }

    /** Runs work for the holder of the driver lock, during which the user's own code cannot reach the world. */
    public <T> T withoutAccess(Supplier<T> work) {
        RunContext admitted = access.admit(null);
        try {
            return work.get();
        } finally {
            access.admit(admitted);
        }
    }

    public List<SavedPart<?>> savedParts() {
        return List.of(relations, delays, tasks, switches, arrivals, random);
    }

    void perform(Action action) {
        boolean skipped = false;
        if (action instanceof Action.SetDelay delay) {
            skipped = !delays.set(delay);
        } else if (action instanceof Action.CancelDelay delay) {
            delays.cancel(delay.owner(), delay.name());
        } else if (action instanceof Action.StartTask task) {
            skipped = !tasks.start(task);
        } else if (action instanceof Action.FinishTask task) {
            Optional.ofNullable(tasks.finish(task)).ifPresent(world::trigger);
        } else if (action instanceof Action.SetEnabled change) {
            switches.setEnabled(change.name(), change.enabled());
        }
        applier.setSkippedCommands(applier.skippedCommands() + (skipped ? 1 : 0));
    }

    public long seed() {
        return seed;
    }

    /** Takes a restored seed, also for the random numbers of loops outside any system. */
    public void reseed(long newSeed) {
        seed = newSeed;
        access.outside.random.restore(seed, 0);
    }

    /** Runs code that reads a world's storage, under the rules of a loop over that world. */
    public static void inspect(World world, Consumer<Storage> reader) {
        var unused = read(world, storage -> {
            reader.accept(storage);
            return storage;
        });
    }

    /** Like {@link #inspect}, with a result. */
    public static <T> T read(World world, Function<Storage, T> reader) {
        WorldState state = of(world);
        RunContext context = state.access.enter();
        try {
            if (context.isInParallelLoop()) {
                throw context.refusal("the whole world");
            }
            return reader.apply(state.app.storage());
        } finally {
            state.access.exit(context);
        }
    }
}
