package dev.heddle.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PoolsTest {
    @AutoClose
    private final WorkerGroups groups = new WorkerGroups();

    @Test
    void threadsStartOnDemandAsNamedDaemons() {
        ForkJoinPool pool = groups.pool(2);
        assertThat(pool.getPoolSize()).isZero();

        Thread thread =
                CompletableFuture.supplyAsync(Thread::currentThread, pool).join();

        assertThat(thread.getName()).startsWith("test-");
        assertThat(thread.isDaemon()).isTrue();
    }

    @Test
    void stoppingKeepsTheCallersInterrupt() {
        ForkJoinPool pool = groups.pool(2);
        Thread.currentThread().interrupt();

        Pools.stop(pool);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(pool.isTerminated()).isTrue();
    }
}
