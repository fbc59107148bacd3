package dev.heddle.internal.loop;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link PooledLoop} waits, as that class explains. The pool refers to this alone, so a frame that is left in
 * its queue keeps no app alive.
 */
final class LoopTicket {
    final Executor pool;
    private @Nullable PooledLoop waiting;
    private @Nullable Future<?> alarm;
    private boolean queued;
    private long sweepsInQueue;

    LoopTicket(Executor pool) {
        this.pool = pool;
    }

    synchronized void put(PooledLoop loop, long nanos) {
        alarm = LoopTimer.after(nanos, this::enqueue);
        waiting = loop;
    }

    synchronized @Nullable PooledLoop take() {
        PooledLoop loop = waiting;
        waiting = null;
        queued = false;
        sweepsInQueue = 0;
        return loop;
    }

    private synchronized @Nullable PooledLoop markQueued() {
        queued = true;
        return waiting;
    }

    /** Whether the same frame was in the pool's queue at the last call too. */
    synchronized boolean hasWaitedASweep() {
        return queued && ++sweepsInQueue > 1;
    }

    synchronized void cancelAlarm() {
        if (alarm != null) {
            alarm.cancel(false);
        }
    }

    boolean isPoolShutDown() {
        try {
            return pool instanceof ExecutorService service && service.isShutdown();
        } catch (RuntimeException notTelling) {
            // A container's pool may forbid the question.
            return false;
        }
    }

    private void enqueue() {
        PooledLoop loop = markQueued();
        if (loop != null) {
            try {
                pool.execute(this::run);
            } catch (Throwable refusal) {
                loop.endAsRefused(refusal);
            }
        }
    }

    private void run() {
        if (LoopTimer.isThisThread()) {
            throw new RejectedExecutionException(
                    "The server loop's executor runs tasks on the caller's thread, where"
                            + " a frame would hold up every other loop. Give it a pool with room to queue a task for each app.");
        }
        PooledLoop loop = take();
        if (loop != null) {
            loop.runOnPool();
            // JDK 17's fork-join pool would leave one app's interrupt for the next.
            Thread.interrupted();
        }
    }
}
