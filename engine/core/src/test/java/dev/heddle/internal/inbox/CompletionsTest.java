package dev.heddle.internal.inbox;

import static dev.heddle.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompletionsTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFutureCompletesThoughTheJvmCanStartNoMoreThreads(int threads) {
        AtomicInteger left = new AtomicInteger(threads);
        ForkJoinPool pool = new ForkJoinPool(
                1,
                owner -> {
                    if (left.getAndDecrement() <= 0) {
                        throw new OutOfMemoryError("planted");
                    }
                    return ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(owner);
                },
                null,
                true);
        CompletableFuture<Integer> future = new CompletableFuture<>();
        try {
            new CompletionThreads(pool, Thread::new).execute(() -> future.complete(7));

            assertThat(resultOf(future)).isEqualTo(7);
        } finally {
            pool.shutdownNow();
        }
    }

    /** It accepts tasks and runs none, like one whose threads have died as they started. */
    private static ForkJoinPool deadPool() {
        return new ForkJoinPool(1, owner -> null, null, true);
    }

    static List<Error> fullHeaps() {
        return List.of(new OutOfMemoryError("planted"), new InternalError(new OutOfMemoryError("planted")));
    }

    @ParameterizedTest
    @MethodSource("fullHeaps")
    void aCompletionThatRunsOutOfMemoryIsRunAgain(Error full) {
        AtomicInteger tries = new AtomicInteger();
        CompletableFuture<Integer> future = new CompletableFuture<>();

        Completions.inBackground(() -> {
            if (tries.incrementAndGet() < 3) {
                throw full;
            }
            future.complete(tries.get());
        });

        assertThat(resultOf(future)).isEqualTo(3);
    }

    @ParameterizedTest
    @MethodSource("fullHeaps")
    void theWatcherOutlastsAFullHeap(Error full) {
        AtomicInteger made = new AtomicInteger();
        CompletableFuture<Thread> future = new CompletableFuture<>();
        ThreadFactory failingOnce = work -> {
            if (made.incrementAndGet() == 2) {
                throw full;
            }
            return new Thread(work);
        };

        new CompletionThreads(deadPool(), failingOnce).execute(() -> future.complete(Thread.currentThread()));

        assertThat(resultOf(future)).isNotSameAs(Thread.currentThread());
    }

    @ParameterizedTest
    @MethodSource("fullHeaps")
    void aFutureThatNobodyCanWatchCompletesAtOnceAndTheNextIsWatched(Error full) {
        AtomicInteger made = new AtomicInteger();
        CompletionThreads threads = new CompletionThreads(deadPool(), work -> {
            if (made.incrementAndGet() == 1) {
                throw full;
            }
            return new Thread(work);
        });
        CompletableFuture<Thread> first = new CompletableFuture<>();
        CompletableFuture<Thread> second = new CompletableFuture<>();

        threads.execute(() -> first.complete(Thread.currentThread()));
        threads.execute(() -> second.complete(Thread.currentThread()));

        assertThat(first).isCompletedWithValue(Thread.currentThread());
        assertThat(resultOf(second)).isNotSameAs(Thread.currentThread());
    }
}
