package dev.heddle.scheduler;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits that fail a test instead of hanging it. */
final class Rendezvous {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private Rendezvous() {}

    /** Returns once all the latch's parties are here at the same time. */
    static void meet(CountDownLatch parties) {
        parties.countDown();
        await(() -> {
            wakeIdlePoolThread();
            return parties.getCount() == 0;
        });
    }

    static void await(CountDownLatch latch) {
        await(() -> latch.getCount() == 0);
    }

    /** It polls, so that it leaves the interrupt alone and a waiting test thread never looks parked. */
    @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this core.
    static void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                throw new AssertionError("What the test waited for never happened.");
            }
            Thread.yield();
        }
    }

    /** Returns once a thread has given up spinning in the scheduler, so that only a wake-up can get it going. */
    static void awaitParked(Thread thread) {
        await(() -> LockSupport.getBlocker(thread) instanceof Wait);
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
}
