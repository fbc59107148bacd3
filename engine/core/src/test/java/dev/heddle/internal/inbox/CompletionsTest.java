package dev.heddle.internal.inbox;

import static dev.heddle.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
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
            new CompletionThreads(pool).execute(() -> future.complete(7));

            assertThat(resultOf(future)).isEqualTo(7);
        } finally {
            pool.shutdownNow();
        }
    }
}
