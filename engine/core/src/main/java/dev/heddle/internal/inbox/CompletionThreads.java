package dev.heddle.internal.inbox;

import dev.heddle.scheduler.Pools;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The background threads that complete futures, and so run their continuations. Any thread may use it.
 *
 * <p>A continuation may block, and the pool then adds a thread in its place, up to a cap. But all of those may be
 * waiting for further calls, whose futures are behind them in the queue. So a watcher adds one more thread whenever
 * nothing has moved for a while. That thread takes the newest futures first, since those are what the others wait for.
 */
final class CompletionThreads {
    private static final int THREADS = 4;
    private static final int MOST_IN_POOL = 64;
    private static final int MOST_EXTRA = 192;
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int IDLE_LOOKS_BEFORE_ENDING = 10;

    static final CompletionThreads SHARED =
            new CompletionThreads(Pools.createCapped("heddle-future", THREADS, MOST_IN_POOL));

    private final ForkJoinPool pool;
    private final Deque<Runnable> waiting = new ConcurrentLinkedDeque<>();
    private final AtomicLong begun = new AtomicLong();
    private final AtomicInteger extraThreads = new AtomicInteger();
    private final AtomicBoolean isWatched = new AtomicBoolean();

    CompletionThreads(ForkJoinPool pool) {
        this.pool = pool;
    }

    /** Runs it on the calling thread only if no other can be started. */
    void execute(Runnable completion) {
        waiting.add(completion);
        try {
            pool.execute(this::runOldest);
        } catch (OutOfMemoryError noThread) {
            if (waiting.remove(completion)) {
                completion.run();
            }
        }
        if (!isWatched.get() && isWatched.compareAndSet(false, true) && !start(this::watch)) {
            isWatched.set(false);
        }
    }

    /** Tells the pool that a continuation may block, so that it can add a thread for other futures. */
    private void runOldest() {
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean block() {
                    run(waiting.pollFirst());
                    return true;
                }

                @Override
                public boolean isReleasable() {
                    return false;
                }
            });
        } catch (InterruptedException | RejectedExecutionException | OutOfMemoryError noSpareThread) {
            run(waiting.pollFirst());
        }
    }

    private boolean run(@Nullable Runnable completion) {
        if (completion != null) {
            begun.incrementAndGet();
            completion.run();
        }
        return completion != null;
    }

    /**
     * It clears the flag and then looks once more, and whoever adds a future does the reverse, so none goes unwatched.
     */
    private void watch() {
        do {
            for (int idleLooks = 0; idleLooks < IDLE_LOOKS_BEFORE_ENDING; ) {
                long before = begun.get();
                boolean wasWaiting = !waiting.isEmpty();
                LockSupport.parkNanos(STALL_NANOS);
                idleLooks = wasWaiting ? 0 : idleLooks + 1;
                if (wasWaiting && begun.get() == before && extraThreads.get() < MOST_EXTRA && start(this::runNewest)) {
                    extraThreads.incrementAndGet();
                }
            }
            isWatched.set(false);
        } while (!waiting.isEmpty() && isWatched.compareAndSet(false, true));
    }

    /** It ends after a continuation that has blocked, so that its place is free for the next stall. */
    private void runNewest() {
        try {
            long start;
            do {
                start = System.nanoTime();
            } while (run(waiting.pollLast()) && System.nanoTime() - start < STALL_NANOS);
        } finally {
            extraThreads.decrementAndGet();
        }
    }

    private static boolean start(Runnable work) {
        try {
            // It outlives the thread that starts it, so it inherits neither thread locals nor a class loader.
            Thread thread = new Thread(null, work, "heddle-future-extra", 0, false);
            thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
            thread.setDaemon(true);
            thread.start();
            return true;
        } catch (OutOfMemoryError noThread) {
            return false;
        }
    }
}
