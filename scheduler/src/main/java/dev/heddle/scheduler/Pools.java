package dev.heddle.scheduler;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes and stops pools of named daemon threads, which start on demand and end when they have long been idle. */
public final class Pools {
    private static final long STOP_PATIENCE_SECONDS = 5;

    /** The JDK's own limit. */
    private static final int MOST_THREADS = 32_767;

    private Pools() {}

    public static ForkJoinPool create(String name, int parallelism) {
        return createCapped(name, parallelism, MOST_THREADS);
    }

    /** A pool that adds threads in place of those that block, up to a limit. Past that its tasks wait. */
    public static ForkJoinPool createCapped(String name, int parallelism, int mostThreads) {
        return new RecoveringPool(parallelism, factory(name), mostThreads);
    }

    private static ForkJoinPool.ForkJoinWorkerThreadFactory factory(String name) {
        AtomicInteger threads = new AtomicInteger();
        return pool -> {
            ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
            thread.setName(name + "-" + threads.incrementAndGet());
            // Not the creating thread's loader, which a shared pool would keep alive.
            thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
            return thread;
        };
    }

    /** Shuts down a pool whose helpers have no work left, and waits the moment that they need to notice. */
    public static void stop(ForkJoinPool pool) {
        pool.shutdown();
        boolean interrupted = Thread.interrupted();
        try {
            pool.awaitTermination(STOP_PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException stopWaiting) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
