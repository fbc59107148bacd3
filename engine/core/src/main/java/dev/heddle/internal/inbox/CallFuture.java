package dev.heddle.internal.inbox;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The future of a call. A background thread completes it, but continuations that block can occupy all of those. So a
 * thread that has waited a while for it, or for a future derived from it, completes it itself if the answer is there.
 * Continuations that wait for further calls therefore cannot deadlock.
 */
final class CallFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final AtomicReference<@Nullable Runnable> completion;

    CallFuture() {
        this(new AtomicReference<>());
    }

    private CallFuture(AtomicReference<@Nullable Runnable> completion) {
        this.completion = completion;
    }

    /** Takes what completes the future, and returns what runs that unless a waiting thread has. */
    Runnable answerWith(Runnable answer) {
        completion.set(answer);
        return this::completeIfAnswered;
    }

    private void completeIfAnswered() {
        Runnable answer = completion.getAndSet(null);
        if (answer != null) {
            answer.run();
        }
    }

    @Override
    public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        return new CallFuture<>(completion);
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        long start = System.nanoTime();
        long nanos = Math.max(0, unit.toNanos(timeout));
        for (long left = nanos; ; left = nanos - (System.nanoTime() - start)) {
            try {
                return super.get(Math.min(left, PATIENCE_NANOS), TimeUnit.NANOSECONDS);
            } catch (TimeoutException notYet) {
                if (left <= PATIENCE_NANOS) {
                    throw notYet;
                }
                completeIfAnswered();
            }
        }
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        try {
            return get(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (TimeoutException afterCenturies) {
            return super.get();
        }
    }

    @Override
    public T join() {
        boolean interrupted = false;
        while (!isDone()) {
            try {
                get();
            } catch (InterruptedException keptForLater) {
                interrupted = true;
            } catch (ExecutionException | CancellationException failed) {
                // The last line throws it in the way that join does.
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return super.join();
    }
}
