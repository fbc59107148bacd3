package dev.heddle.scheduler;

import java.util.concurrent.ForkJoinPool;

/** WorkerGroups and graphs for tests that bring their own threads. */
final class WorkerGroups {
    private static final ForkJoinPool STOPPED = new ForkJoinPool(1);

    static {
        STOPPED.shutdown();
    }

    private WorkerGroups() {}

    /**
     * A worker group that shares all its work and calls nobody, so that the test's threads can take the helpers' lanes.
     */
    static WorkerGroup withoutPoolThreads(int lanes) {
        WorkerGroup workers = new WorkerGroup(STOPPED, lanes, true);
        workers.adoptContextLoader();
        return workers;
    }

    /** A graph with no conflicts, whose jobs any lane may run. */
    static JobGraph graph(OrderConstraints constraints) {
        return new JobGraph(constraints, (job, other) -> false, job -> false);
    }
}
