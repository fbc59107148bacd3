package dev.heddle.scheduler;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;

/** A pool with no threads, and a crew of two on it. The actors run the real helper by taking it from the queue. */
class QueueingPool extends ForkJoinPool {
    final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    final Crew crew = new Crew(this, 2, true);

    QueueingPool() {
        super(1);
        crew.adoptContextLoader();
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
        new ParallelLoop(crew, (from, to, lane) -> {}).run(2, Crew.DRIVER_LANE);
        return tasks.size() - before;
    }
}
