package dev.heddle.internal.world;

import dev.heddle.internal.query.FailureMode;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.query.Workspace;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who may use the {@code World} now.
 *
 * <p>While nobody has the {@link Claim}, anyone may read, and a change or a loop takes the claim for as long as it
 * lasts. Otherwise only the claim's holder may, and only while a scope is <em>admitted</em>: an exclusive system's, or
 * the {@code outside} scope that stands for code outside any system. The threads of the admitted scope's parallel loop
 * may read too. The fields belong to the holder.
 */
public final class DirectAccess {
    private final Claim claim;
    private final Failures failures;
    final Scope outside;
    private @Nullable Scope admitted;

    /** How many unfinished calls rely on a claim that the first of them took; 0 during a driving call. */
    private int entries;

    private boolean building;

    /**
     * Rises with each use that may change the world. The threads of a parallel loop race for it, but never leave it as
     * it was.
     */
    private long changes;

    DirectAccess(Workspace workspace, Claim claim, Failures failures) {
        this.claim = claim;
        this.failures = failures;
        // What such code throws goes to its caller, and the app goes on.
        outside = new Scope(workspace, "world", "Code outside any system", FailureMode.FAIL_RUN);
        outside.makeDirect();
    }

    /** The scope in which the calling thread may read. */
    Scope toRead() {
        Scope running = admitted;
        if (running != null && running.isRunningHere()) {
            return running;
        }
        Thread holder = claim.holder();
        if (holder == null) {
            return outside;
        }
        Scope scope = admitted;
        if (scope != null && (holder == Thread.currentThread() || scope.isLoopThread())) {
            return scope;
        }
        throw unavailable();
    }

    /** Like {@link #toRead}, but setup functions may also declare queries that they will use later. */
    Scope toDeclare() {
        return isBuilding() ? outside : toRead();
    }

    boolean isOutsideAdmitted() {
        return admitted == outside;
    }

    boolean isBuilding() {
        return building && claim.holder() == Thread.currentThread();
    }

    /** Runs the setup functions, which must not use the world: it is not whole yet. */
    public <T> T build(Supplier<T> setUp) {
        claim.tryTake();
        building = true;
        try {
            return setUp.get();
        } finally {
            building = false;
            claim.release();
        }
    }

    /** Like {@link #toRead}, but keeps other threads out until {@link #exit}. */
    Scope enter() {
        if (claim.holder() == null) {
            if (!claim.tryTake()) {
                throw unavailable();
            }
            admitted = outside;
            entries = 1;
            return outside;
        }
        Scope scope = admitted;
        if (scope == null || (claim.holder() != Thread.currentThread() && !scope.isLoopThread())) {
            throw unavailable();
        }
        if (!scope.isInParallelLoop() && entries > 0) {
            entries++;
        }
        return scope;
    }

    /** Like {@link #enter}, for a change. It returns null if the caller was inside already, and has nothing to exit. */
    @Nullable
    Scope enterToChange() {
        Scope running = admitted;
        if (running != null && running.isRunningHere() && !failures.hasStopped()) {
            changes++;
            return null;
        }
        Scope scope = enter();
        if (scope.isInParallelLoop() || failures.hasStopped()) {
            exit(scope);
            failures.requireNone("refuses changes");
            throw new IllegalStateException(scope.subject() + " changes the world in a parallel loop. Record the change"
                    + " with row.commands(), or use forEach.");
        }
        changes++;
        return scope;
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
        Scope scope = enterToChange();
        try {
            change.run();
        } finally {
            exit(scope);
        }
    }

    void exit(@Nullable Scope scope) {
        if (scope != null && entries > 0 && !scope.isInParallelLoop() && --entries == 0) {
            admitted = null;
            claim.release();
        }
    }

    /** Admits a scope, or nobody, and returns the one that was admitted before. */
    @Nullable
    Scope admit(@Nullable Scope scope) {
        Scope previous = admitted;
        admitted = scope;
        return previous;
    }

    /** Starts a run of a system or observer. One with direct access must be on the claim holder's thread. */
    public void begin(Scope scope, int lane, long tick) {
        scope.begin(lane, tick);
        if (scope.isDirect()) {
            admitted = scope;
        }
    }

    /** Ends a run, and returns why it failed, if it did: a parallel loop's failure counts even if it was caught. */
    public @Nullable Throwable end(Scope scope, @Nullable Throwable thrown) {
        Throwable fromLoop = scope.end();
        if (scope.isDirect()) {
            admitted = null;
            if (failures.hasStopped()) {
                return failures.fatal();
            }
        }
        return Scope.graver(fromLoop, thrown);
    }

    private static IllegalStateException unavailable() {
        return new IllegalStateException(
                "The World is not available here: the app is being built, driven or changed. In a system"
                        + " or observer, ask for system.world() or use commands.run; from another thread, use inbox.call.");
    }
}
