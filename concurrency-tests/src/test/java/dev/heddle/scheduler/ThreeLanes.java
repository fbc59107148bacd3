package dev.heddle.scheduler;

/** A driver and two helpers, on threads that the model checker controls. */
final class ThreeLanes {
    private static final int TURNS = 2;

    final WorkerGroup workers = WorkerGroups.withoutPoolThreads(3);

    /** Each helper looks for work a fixed number of times, so that no interleaving depends on the clock. */
    void drive(Runnable driving) {
        AllAtOnce.run(driving, () -> help(1), () -> help(2));
    }

    private void help(int lane) {
        for (int turn = 0; turn < TURNS; turn++) {
            // As a helper does, it goes on for as long as it finds any.
            while (workers.work(lane)) {}
        }
    }
}
