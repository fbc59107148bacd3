package dev.heddle.internal.world;

import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.message.Channels;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.query.Workspace;
import dev.heddle.internal.snapshot.frozen.AppSnapshotRules;
import dev.heddle.internal.storage.Storage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of one world, which refer to each other through this object. */
public final class WorldState {
    public final Workspace workspace;
    public final Claim claim = new Claim();
    public final Observers observers = new Observers();
    public final Externals externals = new Externals();
    public final Failures failures;
    public final DirectAccess access;
    public final Applier applier;
    public final World world;
    public final Channels channels;
    public final Lifecycles lifecycles;
    public final AppSnapshotRules rules;
    public final Driver driver;
    final WorldQueries queries;

    public WorldState(
            Workspace workspace,
            Driver driver,
            AppSnapshotRules rules,
            int cascadeLimit,
            int messageBacklog,
            @Nullable Consumer<SystemFailure> onFailure) {
        this.workspace = workspace;
        this.driver = driver;
        this.rules = rules;
        channels = new Channels(messageBacklog);
        workspace.storage().onTrim(channels::trim);
        lifecycles = new Lifecycles(workspace.storage(), channels);
        failures = new Failures(onFailure, claim);
        access = new DirectAccess(workspace, claim, failures);
        applier = new Applier(this, cascadeLimit);
        queries = new WorldQueries(this, access);
        world = new DirectWorld(this);
    }

    public static WorldState of(World world) {
        return ((DirectWorld) world).state;
    }

    /** Whether the holder of the claim has direct access, and is inside no loop, change or observer. */
    public boolean isAtRest() {
        return access.isOutsideAdmitted()
                && !queries.isLooping()
                && applier.directNesting() == 0
                && workspace.storage().guard.isUnlocked();
    }

    /** Runs work for the holder of the claim, during which the user's own code cannot reach the world. */
    public <T> T withoutAccess(Supplier<T> work) {
        Scope admitted = access.admit(null);
        try {
            return work.get();
        } finally {
            access.admit(admitted);
        }
    }

    /** Seeds the random numbers of loops outside any system. */
    public void reseed(long seed) {
        access.outside.setRandomness(seed, 0);
    }

    /** Runs code that reads a world's storage, under the rules of a loop over that world. */
    public static void inspect(World world, Consumer<Storage> reader) {
        WorldState state = of(world);
        Scope scope = state.access.enter();
        try {
            scope.requireOutsideParallelLoop();
            reader.accept(state.workspace.storage());
        } finally {
            state.access.exit(scope);
        }
    }
}
