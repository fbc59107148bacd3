package dev.heddle.internal.world;

import static java.util.Objects.requireNonNull;

import dev.heddle.World;
import dev.heddle.internal.command.Backlog;
import dev.heddle.internal.command.BulkReplay;
import dev.heddle.internal.command.Cascade;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.CommandSink;
import dev.heddle.internal.command.HeldCommand;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.profiler.meter.Turns;
import dev.heddle.internal.relation.Relations;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.IdAllocator;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.types.Template;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies commands and delivers events, on the thread that holds the lock and while no system is running. */
public final class Applier implements CommandSink {
    private final WorldState state;
    private final Storage storage;

    private final LifecycleQueue lifecycleQueue;
    private final Backlog backlog;
    private final Notifier notifier;
    private final Relations relations;
    private int directNesting;
    private long skippedCommands;

    Applier(WorldState state, int cascadeLimit) {
        this.state = state;

        storage = state.app.storage();
        lifecycleQueue = state.lifecycles.lifecycleQueue;
        relations = state.relations;
        Cascade cascade = new Cascade();
        BulkReplay bulk = new BulkReplay(storage, state.app.workers(), skipped -> skippedCommands += skipped);
        storage.onNewTables(bulk::forget);
        backlog = new Backlog(state.app.exchange(), cascade, bulk);
        storage.onTrim(backlog::trim);
        notifier = new Notifier(state, backlog, cascade, cascadeLimit);
    }

    /** The height above which the commands that are recorded from now on will lie. */
    public int mark() {
        return backlog.mark();
    }

    /** Applies, in the total order, what has been recorded since a mark. */
    public void applyAbove(int mark) {
        if (backlog.mark() > mark) {
            backlog.sortAbove(mark);
            backlog.scheduleAbove(mark);
            backlog.replayAbove(mark, this);
        }
    }

    /** Like {@link #applyAbove}, for a stage that is being measured. */
    public void applyInTurns(int mark, Turns turns) {
        backlog.sortAbove(mark);
        backlog.scheduleAbove(mark);
        backlog.replayInTurns(mark, this, turns);
    }

    public void dropAbove(int mark) {
        backlog.dropAbove(mark, this);
    }

    /** Forgets whatever a failure has left in the middle of being applied, ahead of a restore. */
    public void reset() {
        backlog.clear();
        lifecycleQueue.clear();
        directNesting = 0;
    }

    public void dropAllOf(Origin origin, int mark) {
        backlog.sortAbove(mark);
        backlog.dropAllOf(origin, mark, this);
    }

    /** Applies commands that were recorded outside the app's threads. */
    public void apply(CommandBuffer buffer, Origin origin) {
        int mark = mark();
        backlog.add(buffer, origin);
        backlog.replayAbove(mark, this);
    }

    /** Runs an event's observers and applies their commands. */
    public void deliver(Object event) {
        int mark = mark();
        trigger(event);
        backlog.replayAbove(mark, this);
    }

    /** Applies a command, and those of its observers. What it throws goes to the caller. */
    public void apply(HeldCommand command) {
        int mark = mark();
        command.replay(this);
        backlog.replayAbove(mark, this);
    }

    /**
     * Settles the relations after a change that was made with direct access, runs its observers, and applies their
     * commands.
     */
    public void afterDirectChange() {
        relations.settle();
        if (lifecycleQueue.hasNew()) {
            interrupting(() -> {
                int mark = mark();
                notifier.notifyOf(null);
                backlog.replayAbove(mark, this);
            });
        }
    }

    int directNesting() {
        return directNesting;
    }

    /** Does work that may run observers in the middle of code with direct access, which waits meanwhile. */
    void interrupting(Runnable work) {
        RunContext waiting = requireNonNull(state.access.admit(null));
        boolean running = waiting != state.access.outside || state.queries.isLooping();
        RunContext.Suspension suspension = running ? waiting.suspend() : null;
        WorldQueries.OpenLoops openLoops = state.queries.setAside();
        directNesting++;
        try {
            work.run();
        } finally {
            storage.now.resume(--directNesting);
            state.queries.restore(openLoops);
            if (suspension != null) {
                waiting.resume(suspension);
            }
            state.access.admit(waiting);
        }
    }

    /** Runs code from outside any system with direct access. */
    public <T extends @Nullable Object> T withWorld(Function<World, T> function) {
        state.access.admit(state.access.outside);
        try {
            T result = function.apply(state.world);
            state.failures.rethrowFatal();
            return result;
        } finally {
            state.access.admit(null);
        }
    }

    /** Runs code in the middle of a stage that may only read the world. */
    public void showWorld(Consumer<World> reader) {
        long changes = state.access.changes();
        storage.guard.lock();
        try {
            run(reader);
        } finally {
            storage.guard.unlock();
        }
        if (state.access.changes() != changes) {
            throw new IllegalStateException(
                    "A listener after each system changed the world, or held a write handle. It may only read; send changes to the inbox.");
        }
    }

    public long skippedCommands() {
        return skippedCommands;
    }

    public void setSkippedCommands(long count) {
        skippedCommands = count;
    }

    @Override
    public void trigger(Object event) {
        notifier.notifyOf(event);
    }

    @Override
    public void spawn(Object[] components, int from, int count) {
        spawnAs(IdAllocator.NONE, components, from, count);
        afterChange(true);
    }

    private void spawnAs(long reserved, Object[] components, int from, int count) {
        Template prefab = Template.in(components, from, count);
        if (prefab == null) {
            storage.spawn(reserved, components, from, count);
        } else {
            state.jointSpawns.spawnPrefab(reserved, prefab, Arrays.copyOfRange(components, from, from + count));
        }
    }

    @Override
    public void spawnReserved(long id, Object[] components, int from, int count) {
        try {
            spawnAs(id, components, from, count);
        } catch (RuntimeException | Error refused) {
            if (!storage.isAlive(id)) {
                abandon(id);
            }
            throw refused;
        }
        afterChange(true);
    }

    @Override
    public void abandon(long id) {
        storage.ids.release(id);
    }

    @Override
    public void despawn(long id) {
        afterChange(storage.despawn(id));
    }

    @Override
    public void insert(long id, Object[] components, int from, int count) {
        afterChange(storage.insert(id, components, from, count));
    }

    @Override
    public void remove(long id, Object[] types, int from, int count) {
        afterChange(storage.remove(id, types, from, count) != Storage.Removal.NOT_ALIVE);
    }

    private void afterChange(boolean wasAlive) {
        if (!wasAlive) {
            skippedCommands++;
        }
        relations.settle();
        if (lifecycleQueue.hasNew()) {
            notifier.notifyOf(null);
        }
    }

    @Override
    public void insertResource(Class<?> type, Object resource) {
        storage.resources.insert(type, resource);
    }

    @Override
    public void removeResource(Class<?> type) {
        storage.resources.remove(type);
    }

    @Override
    public void run(Consumer<World> action) {
        withWorld(world -> {
            action.accept(world);
            return world;
        });
    }

    @Override
    public void closeApp() {
        state.driver.close();
    }

    @Override
    public void failed(String origin, Throwable thrown) {
        state.failures.report(origin, thrown);
    }
}
