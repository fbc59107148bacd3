package dev.heddle.internal.inbox;

import dev.heddle.scheduler.Pools;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Completes one inbox's futures on background threads, because completing a future runs its continuations. It belongs
 * to the driver.
 *
 * <p>The threads are not the app's pool, which may be busy or shut down, and which a slow continuation must not occupy.
 */
public final class Completions {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(50);
    private static final int THREADS = 4;

    /** With those that stand in for threads whose continuations block. */
    private static final int MOST_THREADS = 64;

    /** A holder, so that the pool exists only once somebody calls. */
    private static final class Background {
        static final ForkJoinPool POOL = Pools.createCapped("heddle-future", THREADS, MOST_THREADS);
    }

    private final Deque<CompletableFuture<?>> handedOff = new ArrayDeque<>(0);

    <T extends @Nullable Object> void succeed(CallFuture<T> future, T result) {
        handOff(future, () -> future.complete(result));
    }

    void fail(CallFuture<?> future, Throwable cause) {
        handOff(future, () -> future.completeExceptionally(cause));
    }

    private void handOff(CallFuture<?> future, Runnable completion) {
        inBackground(future.answerWith(completion));
        handedOff.add(future);
    }

    /** Runs what completes a future, on the calling thread only if no other can be started. Any thread may call it. */
    public static void inBackground(Runnable completion) {
        runOn(Background.POOL, completion);
    }

    /** The pool may yet run what it failed to start a thread for, but a second completion does nothing. */
    static void runOn(ForkJoinPool pool, Runnable completion) {
        try {
            pool.execute(() -> runBlocking(completion));
        } catch (OutOfMemoryError noThread) {
            completion.run();
        }
    }

    /** Tells the pool that a continuation may block, so that it can add a thread for other futures. */
    private static void runBlocking(Runnable completion) {
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean block() {
                    completion.run();
                    return true;
                }

                @Override
                public boolean isReleasable() {
                    return false;
                }
            });
        } catch (InterruptedException | RejectedExecutionException | OutOfMemoryError noSpareThread) {
            completion.run();
        }
    }

    void forgetDone() {
        while (!handedOff.isEmpty() && handedOff.getFirst().isDone()) {
            handedOff.removeFirst();
        }
    }

    /** Waits until no future is pending, but not for ever: the JVM may be unable to start a thread. */
    void awaitAll() {
        long start = System.nanoTime();
        for (forgetDone(); !handedOff.isEmpty() && System.nanoTime() - start < PATIENCE_NANOS; forgetDone()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }
}
