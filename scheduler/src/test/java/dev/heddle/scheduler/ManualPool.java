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

    @Override
    public void execute(Runnable action) {
        execute(action instanceof ForkJoinTask<?> task ? task : ForkJoinTask.adapt(action));
    }

    @Override
    public void execute(ForkJoinTask<?> task) {
        if (refuses) {
            throw new RejectedExecutionException();
        }
        tasks.add(task);
    }

    /** Runs the oldest task on the calling thread. */
    void runNext() {
        tasks.remove().invoke();
    }
}
