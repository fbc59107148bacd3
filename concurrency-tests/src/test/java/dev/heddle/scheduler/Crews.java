package dev.heddle.scheduler;

import java.util.concurrent.ForkJoinPool;

/** Crews and graphs for tests that bring their own threads. */
final class Crews {
    private static final ForkJoinPool STOPPED = new ForkJoinPool(1);

    static {
        STOPPED.shutdown();
    }

    private Crews() {}

    /** A crew that shares all its work and calls nobody, so that the test's threads can take the helpers' lanes. */
    static Crew withoutPoolThreads(int lanes) {
        Crew crew = new Crew(STOPPED, lanes, true);
        crew.adoptContextLoader();
        return crew;
    }

    /** A graph with no conflicts, whose jobs any lane may run. */
    static JobGraph graph(OrderConstraints constraints) {
        return new JobGraph(constraints, (job, other) -> false, job -> false);
    }
}
