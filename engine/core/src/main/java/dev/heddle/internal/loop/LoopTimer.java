package dev.heddle.internal.loop;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The one thread that waits on behalf of every {@link PooledLoop}. It runs no system, listener or continuation, and it
 * ends when no loop is left.
 *
 * <p>It also sweeps the loops, because nothing tells a waiting one that its app has closed, or that its pool was shut
 * down and dropped its frame. The list of loops belongs to this thread, and a sweep is scheduled exactly while the list
 * is not empty.
 */
final class LoopTimer {
    private static final long SWEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long IDLE_SECONDS = 1;

    private static final ScheduledThreadPoolExecutor TIMER = newTimer();
    private static final List<PooledLoop> LOOPS = new ArrayList<>();

    private static final class TimerThread extends Thread {
        TimerThread(Runnable work) {
            // It outlives the thread that starts it, so it inherits neither thread locals nor a class loader.
            super(null, work, "heddle-loop-timer", 0, false);
            setContextClassLoader(ClassLoader.getSystemClassLoader());
            setDaemon(true);
        }
    }

    private LoopTimer() {}

    private static ScheduledThreadPoolExecutor newTimer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, TimerThread::new);
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }

    static Future<?> after(long nanos, Runnable task) {
        return TIMER.schedule(task, nanos, TimeUnit.NANOSECONDS);
    }

    static boolean isThisThread() {
        return Thread.currentThread() instanceof TimerThread;
    }

    static void watch(PooledLoop loop) {
        TIMER.execute(() -> {
            LOOPS.add(loop);
            if (LOOPS.size() == 1) {
                sweep();
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A sweep returns nothing, and is never cancelled.
    private static void sweep() {
        LOOPS.removeIf(PooledLoop::endIfOver);
        if (!LOOPS.isEmpty()) {
            after(SWEEP_NANOS, LoopTimer::sweep);
        }
        Set<ForkJoinPool> behind = new HashSet<>();
        for (PooledLoop loop : LOOPS) {
            if (loop.ticket.hasWaitedASweep() && loop.ticket.pool instanceof ForkJoinPool pool) {
                behind.add(pool);
            }
        }
        behind.forEach(LoopTimer::wakeIdleWorker);
    }

    /**
     * While one of its workers is stuck, JDK 17's pool misses a task that arrives just as another goes idle. Further
     * tasks in the same queue wake nobody, and the queue depends on the submitting thread. So a new thread submits one,
     * at each sweep until it helps.
     */
    private static void wakeIdleWorker(ForkJoinPool pool) {
        if (pool.getActiveThreadCount() < pool.getParallelism()) {
            new TimerThread(() -> {
                        try {
                            pool.execute(() -> {});
                        } catch (RejectedExecutionException shutDown) {
                            // The next sweep ends its loops.
                        }
                    })
                    .start();
        }
    }
}
