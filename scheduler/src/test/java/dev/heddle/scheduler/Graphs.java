package dev.heddle.scheduler;

/** Small graphs, in which a job's position is its number. */
final class Graphs {
    private Graphs() {}

    static JobGraph independent(int jobs) {
        return of(new OrderConstraints(jobs));
    }

    static JobGraph of(OrderConstraints constraints) {
        return new JobGraph(constraints, (job, other) -> false, job -> false);
    }

    /** Job 0 belongs to the driver and the others to anyone, so that jobs which meet it are on helpers. */
    static JobGraph firstOnDriver(OrderConstraints constraints) {
        return new JobGraph(constraints, (job, other) -> false, job -> job == 0);
    }
}
