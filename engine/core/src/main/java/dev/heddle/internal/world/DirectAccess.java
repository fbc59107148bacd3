package dev.heddle.internal.world;

import dev.heddle.internal.run.AppContext;
import dev.heddle.internal.run.FailureMode;
import dev.heddle.internal.run.RunContext;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may use the {@code World} now.
 *
 * <p>An app has one {@code World} object, and any code may hold it. But its methods change tables at once, which is
 * safe only while no system runs beside them. So each method first asks here, and there are three states:
 *
 * <ul>
 *   <li>Nobody holds the {@link DriverLock}. Anyone may read, and a change or a loop takes the lock for as long as it
 *       lasts.
 *   <li>The lock is held, and a context is <em>admitted</em>. That is the context of an exclusive system or observer,
 *       or the {@code outside} context, which stands for a call, a {@code run} command or a listener. The lock's holder
 *       may use the world, and the threads of that context's parallel loop may read it.
 *   <li>The lock is held, and no context is admitted, as while ordinary systems run. Every use is refused.
 * </ul>
 *
 * <p>For example, {@code world.spawn} between frames takes the lock, admits {@code outside}, spawns, runs the observers
 * and releases the lock. The same call from an ordinary system that has captured the world throws.
 *
 * <p>The fields belong to the holder of the lock.
 */
public final class DirectAccess {
    private final DriverLock lock;
    private final FailurePolicy failures;
    final RunContext outside;
    private @Nullable RunContext admitted;

    /** How many unfinished calls rely on a lock that the first of them took; 0 during a driving call. */
    private int entries;

    private boolean building;

    /**
     * Rises with each use that may change the world. The threads of a parallel loop race for it, but never leave it as
     * it was.
     */
    private long changes;

    DirectAccess(AppContext app, DriverLock lock, FailurePolicy failures) {
        this.lock = lock;
        this.failures = failures;
        // What such code throws goes to its caller, and the app goes on.
        outside = new RunContext(app, "world", "Code outside any system", FailureMode.FAIL_RUN);
        outside.makeDirect();
    }

    /** The context in which the calling thread may read. */
    RunContext toRead() {
        RunContext running = admitted;
        if (running != null && running.isRunningHere()) {
            return running;
        }
        Thread holder = lock.holder();
        if (holder == null) {
            return outside;
        }
        RunContext context = admitted;
        if (context != null && (holder == Thread.currentThread() || context.isLoopThread())) {
            return context;
        }
        throw unavailable();
    }

    /** Like {@link #toRead}, but setup functions may also declare queries that they will use later. */
    RunContext toDeclare() {
        return isBuilding() ? outside : toRead();
    }

    boolean isOutsideAdmitted() {
        return admitted == outside;
    }

    boolean isBuilding() {
        return building && lock.holder() == Thread.currentThread();
    }

    /** Runs the setup functions, which must not use the world: it is not whole yet. */
    public <T> T build(Supplier<T> setUp) {
        lock.tryTake();
        building = true;
        try {
            return setUp.get();
        } finally {
            building = false;
            lock.release();
        }
    }

    /** Like {@link #toRead}, but keeps other threads out until {@link #exit}. */
    RunContext enter() {
        if (lock.holder() == null) {
            if (!lock.tryTake()) {
                throw unavailable();
            }
            admitted = outside;
            entries = 1;
            return outside;
        }
        RunContext context = admitted;
        if (context == null || (lock.holder() != Thread.currentThread() && !context.isLoopThread())) {
            throw unavailable();
        }
        if (!context.isInParallelLoop() && entries > 0) {
            entries++;
        }
        return context;
    }

    /** Like {@link #enter}, for a change. It returns null if the caller was inside already, and has nothing to exit. */
    @Nullable
    RunContext enterToChange() {
        RunContext running = admitted;
        if (running != null && running.isRunningHere() && !failures.hasStopped()) {
            changes++;
            return null;
        }
        RunContext context = enter();
        if (context.isInParallelLoop() || failures.hasStopped()) {
            exit(context);
            failures.requireNone("refuses changes");
            throw new IllegalStateException(
                    context.subject() + " changes the world in a parallel loop. Record the change"
                            + " with row.commands(), or use forEach.");
        }
        changes++;
        return context;
    }

    void noteChange() {
        changes++;
    }

    /** A number that moves whenever the world may have been changed through direct access. */
    public long changes() {
        return changes;
    }

    /** Runs a change to the app under the same rules as a change to its world. */
    public void change(Runnable change) {
        RunContext context = enterToChange();
        try {
            change.run();
        } finally {
            exit(context);
        }
    }

    void exit(@Nullable RunContext context) {
        if (context != null && entries > 0 && !context.isInParallelLoop() && --entries == 0) {
            admitted = null;
            lock.release();
        }
    }

    /** Admits a context, or nobody, and returns the one that was admitted before. */
    @Nullable
    RunContext admit(@Nullable RunContext context) {
        RunContext previous = admitted;
        admitted = context;
        return previous;
    }

    /** Starts a run of a system or observer. One with direct access must be on the lock holder's thread. */
    public void begin(RunContext context, int lane, long tick) {
        context.begin(lane, tick);
        if (context.isDirect()) {
            admitted = context;
        }
    }

    /** Ends a run, and returns why it failed, if it did: a parallel loop's failure counts even if it was caught. */
    public @Nullable Throwable end(RunContext context, @Nullable Throwable thrown) {
        context.end();
        if (context.isDirect()) {
            admitted = null;
            if (failures.hasStopped()) {
                return failures.fatal();
            }
        }
        return context.faults().failureOfRun(thrown);
    }

    private static IllegalStateException unavailable() {
        return new IllegalStateException(
                "The World is not available here: the app is being built, driven or changed. In a system"
                        + " or observer, ask for system.world() or use commands.run; from another thread, use inbox.call.");
    }
}
