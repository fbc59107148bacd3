package dev.heddle.bench.compare;

import java.util.List;
import java.util.Map;

/** Times benchmarks. */
interface Harness {
    /** The benchmark gave a wrong answer, or could not run. */
    final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String reason) {
            super(reason);
        }
    }

    /**
     * Runs a case in one new JVM, and returns the scores of each measured iteration: nanoseconds per operation under
     * the case, and each counter under its {@linkplain Case#counter key}.
     */
    Map<Case, List<Double>> runFork(Case benchmark, boolean quick) throws Failure;
}
