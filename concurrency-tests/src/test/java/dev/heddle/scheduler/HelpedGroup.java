package dev.heddle.scheduler;

import dev.heddle.concurrency.Spin;

/** A worker group of two in which one actor drives and the other takes work as a helper does, but never rests. */
public final class HelpedGroup {
    private static final int HELPER_LANE = 1;

    public final WorkerGroup workers = WorkerGroups.withoutPoolThreads(2);
    private volatile boolean driven;

    /** A graph of independent jobs. Two of them that attend one {@link Meeting} run on different lanes. */
    public GraphRunner independent(int size, GraphRunner.Jobs jobs) {
        return new GraphRunner(workers, WorkerGroups.graph(new OrderConstraints(size)), jobs);
    }

    public void drive(Runnable driving) {
        try {
            driving.run();
        } finally {
            driven = true;
        }
    }

    public void help() {
        Spin.until(() -> !workers.work(HELPER_LANE) && driven);
    }
}
