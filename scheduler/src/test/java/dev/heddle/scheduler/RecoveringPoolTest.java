package dev.heddle.scheduler;

import static dev.heddle.scheduler.Rendezvous.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecoveringPoolTest {
    private final AtomicInteger failuresLeft = new AtomicInteger();

    private final ForkJoinPool pool = new RecoveringPool(1, this::newThread, 1);

    @AfterEach
    void stopPool() {
        Pools.stop(pool);
    }

    @Test
    void everyTaskRunsOnceWhenThreadsCanBeStartedAgain() {
        failuresLeft.set(Integer.MAX_VALUE);
        AtomicInteger runs = new AtomicInteger();
        int refusals = 0;
        for (int task = 0; task < 5; task++) {
            try {
                pool.execute(runs::incrementAndGet);
            } catch (IllegalThreadStateException noThread) {
                refusals++;
            }
        }
        failuresLeft.set(0);

        pool.execute(runs::incrementAndGet);

        await(() -> runs.get() >= 6 && pool.isQuiescent());
        assertThat(runs).hasValue(6);
        assertThat(refusals)
                .as("submitters who heard that no thread would run their task")
                .isEqualTo(5);
    }

    @Test
    void aWorkerGroupGetsItsHelperBackAfterAThreadFailedToStart() {
        failuresLeft.set(1);
        AtomicBoolean helped = new AtomicBoolean();
        ParallelLoop loop = new ParallelLoop(new WorkerGroup(pool, 2, true), (from, to, lane) -> {
            if (lane != WorkerGroup.DRIVER_LANE) {
                helped.set(true);
            }
        });

        await(() -> {
            loop.run(64, WorkerGroup.DRIVER_LANE);
            return helped.get();
        });

        assertThat(pool.getPoolSize())
                .as("the threads, without the one that failed")
                .isEqualTo(1);
    }

    /** A thread that has been started already fails where one does that the operating system refuses. */
    private ForkJoinWorkerThread newThread(ForkJoinPool owner) {
        if (failuresLeft.getAndDecrement() <= 0) {
            return ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(owner);
        }
        ForkJoinWorkerThread used = new ForkJoinWorkerThread(owner) {
            @Override
            public void run() {}
        };
        used.start();
        return used;
    }
}
