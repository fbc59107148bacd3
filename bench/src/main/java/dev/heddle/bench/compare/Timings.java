package dev.heddle.bench.compare;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The nanoseconds per operation of each case, the scores of its counters, and the reason for each case that failed. */
record Timings(Map<Case, List<Double>> scores, Map<Case, String> failures) {
    /** The contest's result, or empty if any of its cases failed. */
    Optional<Contest.Result> judge(Contest contest) {
        if (contest.cases().stream().anyMatch(failures::containsKey)) {
            return Optional.empty();
        }
        return Optional.of(contest.judge(benchmark -> new Samples(requireNonNull(scores.get(benchmark)))));
    }
}
