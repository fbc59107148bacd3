package dev.heddle.scheduler;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;

/**
 * A pool with no threads, and a worker group of two on it. The actors run the real helper by taking it from the queue.
 */
class QueueingPool extends ForkJoinPool {
    final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    final WorkerGroup workers = new WorkerGroup(this, 2, true);

    QueueingPool() {
        super(1);
        workers.adoptContextLoader();
    }

    @Override
    public void execute(Runnable helper) {
        tasks.add(helper);
    }

    void runQueued() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }

    /** Runs a loop that has work for a helper, and returns how often that queued it: once, if it was resting. */
    int callHelper() {
        int before = tasks.size();
        new ParallelLoop(workers, (from, to, lane) -> {}).run(2, WorkerGroup.DRIVER_LANE);
        return tasks.size() - before;
    }
}
