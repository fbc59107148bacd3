package dev.heddle.internal.inbox;

import dev.heddle.scheduler.Pools;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The background threads that complete futures, and so run their continuations. Any thread may use it.
 *
 * <p>A continuation may block, and the pool then adds a thread in its place, up to a cap. But all of those may be
 * waiting for further calls, whose futures are behind them in the queue. So a watcher adds one more thread whenever
 * nothing has moved for a while. That thread takes the newest futures first, since those are what the others wait for.
 *
 * <p>The watcher also stands in for a pool whose threads have died of a full heap. So neither it nor a completion that
 * has left the queue may be lost to one.
 */
final class CompletionThreads {
    private static final int THREADS = 4;
    private static final int MOST_IN_POOL = 64;
    private static final int MOST_EXTRA = 192;
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(50);
    private static final int IDLE_LOOKS_BEFORE_ENDING = 10;

    static final CompletionThreads SHARED = new CompletionThreads(
            Pools.createCapped("heddle-future", THREADS, MOST_IN_POOL), CompletionThreads::newThread);

    static {
        // A class that fails to initialise stays broken, so the JDK's are used once before the heap can be full.
        SHARED.execute(() -> {});
    }

    private final ForkJoinPool pool;
    private final ThreadFactory threads;

    /** Whoever empties a place runs its completion. Polling could run out of memory after it has taken the item. */
    private final Deque<AtomicReference<@Nullable Runnable>> waiting = new ConcurrentLinkedDeque<>();

    private final AtomicLong begun = new AtomicLong();
    private final AtomicInteger extraThreads = new AtomicInteger();

    /** It changes only under the monitor, so it is never true for a watcher that then fails to start. */
    private volatile boolean isWatched;

    // Made in advance, since they may first be needed when the heap is full.
    private final Runnable oldest = this::runOldest;
    private final Runnable newest = this::runNewest;
    private final Runnable watcher = this::watch;

    CompletionThreads(ForkJoinPool pool, ThreadFactory threads) {
        this.pool = pool;
        this.threads = threads;
    }

    /**
     * Runs it on the calling thread only if a thread that it depends on cannot be started. It may be run again after it
     * has thrown. If this throws, it may not run at all.
     */
    void execute(Runnable completion) {
        AtomicReference<@Nullable Runnable> place = new AtomicReference<>(new Retried(completion));
        waiting.add(place);
        boolean isPooled = offerToPool();
        if ((isWatched || startWatcher()) && isPooled) {
            return;
        }
        // With no watcher, nobody else would notice that the pool has not got to it.
        long start = System.nanoTime();
        while (isPooled && place.get() != null && System.nanoTime() - start < STALL_NANOS) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        if (place.getAndSet(null) != null) {
            completion.run();
            waiting.removeLastOccurrence(place);
        }
    }

    private boolean offerToPool() {
        try {
            pool.execute(oldest);
            return true;
        } catch (RejectedExecutionException | VirtualMachineError | LinkageError noThread) {
            return false;
        }
    }

    private synchronized boolean startWatcher() {
        isWatched = isWatched || start(watcher);
        return isWatched;
    }

    /** Tells the pool that a continuation may block, so that it can add a thread for other futures. */
    private void runOldest() {
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean block() {
                    runOne(false);
                    return true;
                }

                @Override
                public boolean isReleasable() {
                    return false;
                }
            });
        } catch (InterruptedException | RejectedExecutionException | VirtualMachineError noSpareThread) {
            runOne(false);
        }
    }

    private boolean runOne(boolean newestFirst) {
        Runnable completion = null;
        try {
            while (completion == null) {
                // An iterator looks ahead, so one that has lost its place to another thread could miss a later one.
                Iterator<AtomicReference<@Nullable Runnable>> places =
                        newestFirst ? waiting.descendingIterator() : waiting.iterator();
                if (!places.hasNext()) {
                    return false;
                }
                completion = places.next().getAndSet(null);
                places.remove();
            }
            return true;
        } finally {
            if (completion != null) {
                begun.incrementAndGet();
                completion.run();
            }
        }
    }

    private void watch() {
        do {
            for (int idleLooks = 0; idleLooks < IDLE_LOOKS_BEFORE_ENDING; ) {
                long before = begun.get();
                boolean wasWaiting = mayBeWaiting();
                LockSupport.parkNanos(STALL_NANOS);
                idleLooks = wasWaiting ? 0 : idleLooks + 1;
                if (wasWaiting && begun.get() == before && extraThreads.get() < MOST_EXTRA && start(newest)) {
                    extraThreads.incrementAndGet();
                }
            }
        } while (keepsWatching());
    }

    /**
     * It clears the flag and then looks once more, and whoever adds a future does the reverse, so none goes unwatched.
     */
    private synchronized boolean keepsWatching() {
        isWatched = false;
        isWatched = mayBeWaiting();
        return isWatched;
    }

    private boolean mayBeWaiting() {
        try {
            return !waiting.isEmpty();
        } catch (VirtualMachineError noRoomToLook) {
            return true;
        }
    }

    /** It ends after a continuation that has blocked, so that its place is free for the next stall. */
    private void runNewest() {
        try {
            long start;
            do {
                start = System.nanoTime();
            } while (runOne(true) && System.nanoTime() - start < STALL_NANOS);
        } catch (VirtualMachineError full) {
            // The watcher starts another. Printing this with no room could break the JDK's classes for printing.
        } finally {
            extraThreads.decrementAndGet();
        }
    }

    private boolean start(Runnable work) {
        try {
            threads.newThread(work).start();
            return true;
        } catch (VirtualMachineError | LinkageError noThread) {
            return false;
        }
    }

    private static Thread newThread(Runnable work) {
        // It outlives the thread that starts it, so it inherits neither thread locals nor a class loader.
        Thread thread = new Thread(null, work, "heddle-future-extra", 0, false);
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        thread.setDaemon(true);
        return thread;
    }
}
