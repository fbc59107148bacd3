package dev.heddle.internal.inbox;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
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
    private final Deque<CompletableFuture<?>> handedOff = new ArrayDeque<>(0);

    <T extends @Nullable Object> void succeed(CompletableFuture<T> future, T result) {
        handOff(future, () -> future.complete(result));
    }

    void fail(CompletableFuture<?> future, Throwable cause) {
        handOff(future, () -> future.completeExceptionally(cause));
    }

    private void handOff(CompletableFuture<?> future, Runnable completion) {
        inBackground(completion);
        handedOff.add(future);
    }

    /** Gets the threads ready, which cannot be done once the heap is full. Any thread may call it. */
    public static void prepare() {
        requireNonNull(CompletionThreads.SHARED);
    }

    /** Runs what completes a future, on the calling thread only if no other can be started. Any thread may call it. */
    public static void inBackground(Runnable completion) {
        CompletionThreads.SHARED.execute(completion);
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
