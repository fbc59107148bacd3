package dev.heddle.scheduler;

import static dev.heddle.scheduler.Rendezvous.await;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;

/** Makes crews that share all their work, and stops their pools after a test. */
final class WorkerGroups implements AutoCloseable {
    private final List<ForkJoinPool> pools = new ArrayList<>();
    private final Semaphore unblocked = new Semaphore(0);

    WorkerGroup of(int threads) {
        return threads == 1 ? new WorkerGroup() : new WorkerGroup(pool(threads - 1), threads, true);
    }

    ForkJoinPool pool(int parallelism) {
        ForkJoinPool pool = Pools.create("test", parallelism);
        pools.add(pool);
        return pool;
    }

    /** A pool whose only thread is stuck until {@link #unblock}. */
    ForkJoinPool blockedPool() {
        ForkJoinPool pool = pool(1);
        CountDownLatch stuck = new CountDownLatch(1);
        pool.execute(() -> {
            stuck.countDown();
            unblocked.acquireUninterruptibly();
        });
        await(stuck);
        return pool;
    }

    void unblock() {
        unblocked.release(pools.size());
    }

    @Override
    public void close() {
        unblock();
        pools.forEach(Pools::stop);
    }
}
