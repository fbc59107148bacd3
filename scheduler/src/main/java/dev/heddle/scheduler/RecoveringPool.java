package dev.heddle.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;

/**
 * A pool that works again after it has failed to start a thread.
 *
 * <p>The task that needed the thread stays in its queue, and JDK 17 starts or wakes a thread only for a task that finds
 * its queue empty. So all later tasks from the same submitter would wait for ever. After a failure, the next submission
 * therefore takes the waiting tasks out and puts them in again.
 */
final class RecoveringPool extends ForkJoinPool {
    private volatile boolean stalled;

    /** It adds threads in place of those that block, up to {@code mostThreads}. Past that its tasks wait. */
    RecoveringPool(int parallelism, ForkJoinWorkerThreadFactory factory, int mostThreads) {
        super(parallelism, factory, null, true, 0, mostThreads, 1, full -> true, 1, TimeUnit.MINUTES);
    }

    @Override
    public void execute(Runnable task) {
        try {
            super.execute(task);
            if (stalled) {
                stalled = false;
                requeue();
            }
        } catch (Throwable noThread) {
            stalled = true;
            throw noThread;
        }
    }

    private void requeue() {
        List<ForkJoinTask<?>> waiting = new ArrayList<>();
        drainTasksTo(waiting);
        Throwable failure = null;
        for (ForkJoinTask<?> task : waiting) {
            try {
                super.execute(task);
            } catch (Throwable noThread) {
                // That task is back in the queue, and the others must not be lost either.
                failure = noThread;
            }
        }
        if (failure != null) {
            EarliestFailure.<RuntimeException>throwUnchecked(failure);
        }
    }
}
