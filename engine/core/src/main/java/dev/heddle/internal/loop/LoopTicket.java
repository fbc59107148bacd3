package dev.heddle.internal.loop;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a {@link PooledLoop} on the timer and in the pool's queue, and decides who owns it.
 *
 * <p>The timer marks a ticket as waiting when it gets it from its mailbox. Then a pool's thread may {@link #take} it to
 * run a frame, or the timer to end the loop. That compare-and-set has one winner, and acquires the release in
 * {@link #beginWaiting}, and through the mailbox all that the last owner did.
 *
 * <p>The pool refers to this alone, and an ended loop is dropped from it. So a frame that is left in the pool's queue
 * keeps no app alive.
 */
final class LoopTicket implements Runnable {
    private static final int OWNED = 0;
    private static final int WAITING = 1;
    private static final AtomicIntegerFieldUpdater<LoopTicket> STATE =
            AtomicIntegerFieldUpdater.newUpdater(LoopTicket.class, "state");

    /** Keeps the difference of two due times within a long. A frame that is not due yet only waits again. */
    private static final long LONGEST_WAIT = Long.MAX_VALUE / 4;

    final Executor pool;

    /** Null once the loop is over. */
    volatile @Nullable PooledLoop loop;

    /** When to hand it to the pool, by {@link System#nanoTime}. The owner sets it. */
    long due = System.nanoTime();

    private volatile int state = OWNED;

    // These belong to the timer.
    boolean watched;
    private boolean queued;
    private long sweepsInQueue;

    LoopTicket(PooledLoop loop, Executor pool) {
        this.loop = loop;
        this.pool = pool;
    }

    /** Gives up the ownership. A frame that is due already keeps the last due time, which has passed too. */
    void runIn(long nanos) {
        if (nanos > 0) {
            due = System.nanoTime() + Math.min(nanos, LONGEST_WAIT);
        }
        LoopTimer.SHARED.schedule(this);
    }

    void beginWaiting() {
        queued = false;
        sweepsInQueue = 0;
        STATE.lazySet(this, WAITING);
    }

    /** Whether the caller has become the loop's owner. */
    boolean take() {
        return STATE.compareAndSet(this, WAITING, OWNED);
    }

    boolean isOver() {
        return loop == null;
    }

    /** Ends a waiting loop that can run no more frames, and says whether the loop is over. It is for the timer. */
    boolean endIfOver() {
        PooledLoop running = loop;
        if (running != null) {
            running.endIfOver();
        }
        return isOver();
    }

    /** Whether the same frame was in the pool's queue at the last call too. */
    boolean hasWaitedASweep() {
        return queued && state == WAITING && ++sweepsInQueue > 1;
    }

    boolean isPoolShutDown() {
        try {
            return pool instanceof ExecutorService service && service.isShutdown();
        } catch (RuntimeException notTelling) {
            // A container's pool may forbid the question.
            return false;
        }
    }

    void enqueue() {
        PooledLoop waiting = loop;
        if (waiting != null) {
            queued = true;
            try {
                pool.execute(this);
            } catch (Throwable refusal) {
                waiting.endAsRefused(refusal);
            }
        }
    }

    @Override
    public void run() {
        if (LoopTimer.isThisThread()) {
            throw new RejectedExecutionException(
                    "The server loop's executor runs tasks on the caller's thread, where"
                            + " a frame would hold up every other loop. Give it a pool with room to queue a task for each app.");
        }
        PooledLoop waiting = loop;
        if (waiting != null && take()) {
            waiting.runOnPool();
            // JDK 17's fork-join pool would leave one app's interrupt for the next.
            Thread.interrupted();
        }
    }
}
