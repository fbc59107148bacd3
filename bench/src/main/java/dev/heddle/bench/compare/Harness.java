package dev.heddle.bench.compare;

import java.util.List;

/** Times benchmarks. */
interface Harness {
    /** The benchmark gave a wrong answer, or could not run. */
    final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String reason) {
            super(reason);
        }
    }

    /** Runs a case in one new JVM, and returns the nanoseconds per operation of each measured iteration. */
    List<Double> runFork(Case benchmark, boolean quick) throws Failure;
}
