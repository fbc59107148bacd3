package dev.heddle.scheduler;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;

/** A pool that only collects its tasks, so that a test decides where and when they run. */
final class ManualPool extends ForkJoinPool {
    final Queue<ForkJoinTask<?>> tasks = new ConcurrentLinkedQueue<>();
    volatile boolean refuses;

    /** What {@code execute} throws, if anything, and whether it has queued the task by then. */
    volatile Error fault;

    volatile boolean queuesBeforeFault;

    @Override
    public void execute(Runnable action) {
        execute(action instanceof ForkJoinTask<?> task ? task : ForkJoinTask.adapt(action));
    }

    @Override
    public void execute(ForkJoinTask<?> task) {
        if (refuses) {
            throw new RejectedExecutionException();
        }
        if (fault == null || queuesBeforeFault) {
            tasks.add(task);
        }
        if (fault != null) {
            throw fault;
        }
    }

    /** Runs the oldest task on the calling thread. */
    void runNext() {
        tasks.remove().invoke();
    }
}
