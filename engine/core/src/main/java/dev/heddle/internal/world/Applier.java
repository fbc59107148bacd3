package dev.heddle.internal.world;

import static java.util.Objects.requireNonNull;

import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.command.Backlog;
import dev.heddle.internal.command.Cascade;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.command.CommandSink;
import dev.heddle.internal.command.Origin;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.storage.Storage;
import dev.heddle.scheduler.Crew;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies commands and runs observers, on the thread that holds the claim and while no system is running. */
public final class Applier implements CommandSink {
    /** Direct calls nest on the Java stack, so they get a limit that any usual stack can hold. */
    private static final int MAX_DIRECT_NESTING = 100;

    private final WorldState state;
    private final Storage storage;
    private final Cascade cascade = new Cascade();
    private final Backlog backlog;
    private final int cascadeLimit;
    private int directNesting;

    /** Set when a cascade passes its limit. No more of its observers run, or one that branches would never end. */
    private boolean cascadeBroken;

    private long skippedCommands;

    Applier(WorldState state, int cascadeLimit) {
        this.state = state;
        this.cascadeLimit = cascadeLimit;
        storage = state.workspace.storage();
        backlog = new Backlog(state.workspace.exchange(), cascade);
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

    public void dropAbove(int mark) {
        backlog.dropAbove(mark, this);
    }

    public void dropAllOf(Origin origin) {
        backlog.sortAbove(0);
        backlog.dropAllOf(origin, this);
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

    /** Does work that may run observers in the middle of code with direct access, which waits meanwhile. */
    void interrupting(Runnable work) {
        Scope waiting = requireNonNull(state.access.admit(null));
        boolean running = waiting != state.access.outside || state.queries.isLooping();
        Scope.Suspension suspension = running ? waiting.suspend() : null;
        WorldQueries.OpenLoops openLoops = state.queries.setAside();
        directNesting++;
        try {
            work.run();
        } finally {
            directNesting--;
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

    long skippedCommands() {
        return skippedCommands;
    }

    /** Runs an event's observers, and schedules their commands ahead of all others. */
    @Override
    public void trigger(Object event) {
        int mark = mark();
        cascadeBroken &= cascade.depth() > 0;
        try {
            for (Observer observer : state.observers.of(event.getClass())) {
                notify(observer, event);
            }
        } catch (SystemFailure fatal) {
            dropAbove(mark);
            throw fatal;
        }
        backlog.scheduleAbove(mark);
    }

    private void notify(Observer observer, Object event) {
        if (cascadeBroken) {
            return;
        }
        String name = observer.scope().origin().name;
        int mark = mark();
        int depth = cascade.depth();
        cascade.enter(depth + 1, name);
        Throwable failure =
                depth >= cascadeLimit || directNesting > MAX_DIRECT_NESTING ? breakCascade() : run(observer, event);
        backlog.sortAbove(mark);
        cascade.returnTo(depth);
        if (failure != null) {
            dropAbove(mark);
            failed(name, failure);
        }
    }

    private @Nullable Throwable run(Observer observer, Object event) {
        Throwable thrown = null;
        state.access.begin(observer.scope(), Crew.DRIVER_LANE);
        try {
            observer.body().accept(event);
        } catch (Throwable fromObserver) {
            thrown = fromObserver;
        }
        return state.access.end(observer.scope(), thrown);
    }

    private IllegalStateException breakCascade() {
        cascadeBroken = true;
        boolean direct = directNesting > MAX_DIRECT_NESTING;
        return new IllegalStateException("Observers set each other off past the cascade limit of "
                + (direct ? MAX_DIRECT_NESTING + " for direct calls" : cascadeLimit) + ": " + cascade
                + ". Break the chain or, if it does end, "
                + (direct ? "use commands instead of the World." : "raise the builder's cascadeLimit."));
    }

    @Override
    public void spawn(Object[] components, int from, int count) {
        storage.spawn(components, from, count);
    }

    @Override
    public void spawnReserved(long id, Object[] components, int from, int count) {
        storage.spawnReserved(id, components, from, count);
    }

    @Override
    public void abandon(long id) {
        storage.ids.release(id);
    }

    @Override
    public void despawn(long id) {
        countSkipUnless(storage.despawn(id));
    }

    @Override
    public void insert(long id, Object[] components, int from, int count) {
        countSkipUnless(storage.insert(id, components, from, count));
    }

    @Override
    public void remove(long id, Object[] types, int from, int count) {
        countSkipUnless(storage.remove(id, types, from, count));
    }

    private void countSkipUnless(boolean wasAlive) {
        if (!wasAlive) {
            skippedCommands++;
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
    public void failed(String origin, Throwable thrown) {
        state.failures.report(origin, thrown);
    }
}
