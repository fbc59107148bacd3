package dev.heddle.support;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Waits that fail the test instead of hanging it, and throw nothing checked. */
public final class Waits {
    private static final long PATIENCE_SECONDS = 30;

    private Waits() {}

    public static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(PATIENCE_SECONDS, SECONDS))
                    .as("the latch opened")
                    .isTrue();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    /** Returns once all the latch's parties are here at the same time, however many of them are a pool's threads. */
    public static void meet(CountDownLatch parties) {
        parties.countDown();
        long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
        try {
            while (!parties.await(10, MILLISECONDS)) {
                assertThat(deadline - System.nanoTime())
                        .as("time left for the other parties")
                        .isPositive();
                wakeIdlePoolThread();
            }
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    /**
     * A pool of JDK 17 can leave a task in its queue while one thread goes idle and all the others block. A new task
     * wakes that thread. It cannot stand in for a helper that was never called.
     */
    private static void wakeIdlePoolThread() {
        ForkJoinPool pool = ForkJoinTask.getPool();
        if (pool != null
                && ForkJoinTask.getQueuedTaskCount() == 0
                && (pool.hasQueuedSubmissions() || pool.getQueuedTaskCount() > 0)) {
            var unused = ForkJoinTask.adapt(() -> {}).fork();
        }
    }

    public static void meet(CyclicBarrier barrier) {
        try {
            barrier.await(PATIENCE_SECONDS, SECONDS);
        } catch (InterruptedException | BrokenBarrierException | TimeoutException alone) {
            throw new AssertionError("The other parties never came.", alone);
        }
    }

    public static <T> T resultOf(Future<T> future) {
        try {
            return future.get(PATIENCE_SECONDS, SECONDS);
        } catch (InterruptedException | ExecutionException | TimeoutException failed) {
            throw new AssertionError(failed);
        }
    }

    /** Starts work on a new thread. */
    public static Future<?> inBackground(Runnable work) {
        FutureTask<?> task = new FutureTask<>(work, true);
        Thread thread = new Thread(task, "test-background");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** Does work on a new thread, and waits for it. */
    public static void onAnotherThread(Runnable work) {
        resultOf(inBackground(work));
    }
}
