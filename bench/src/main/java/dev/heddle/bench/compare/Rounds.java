package dev.heddle.bench.compare;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Measures in rounds. Cases that are compared with each other form a group, and a round runs one fork of each in turn,
 * so that a machine whose speed drifts treats them alike.
 */
record Rounds(Harness harness, int count, boolean quick) {
    /** Runs each case that the rows need, once a round. One that fails is dropped, and the others go on. */
    Timings measure(List<Comparison> rows, PrintWriter progress) {
        List<Set<Case>> groups = groups(rows);
        long total = (long) count * groups.stream().mapToInt(Set::size).sum();
        long turn = 0;
        Map<Case, List<Double>> values = new HashMap<>();
        Map<Case, String> failures = new LinkedHashMap<>();
        for (Set<Case> group : groups) {
            for (int round = 0; round < count; round++) {
                for (Case benchmark : group) {
                    turn++;
                    if (failures.containsKey(benchmark)) {
                        continue;
                    }
                    String label = "[" + turn + "/" + total + "] " + benchmark + ": ";
                    try {
                        Map<Case, List<Double>> fork = harness.runFork(benchmark, quick);
                        fork.forEach((key, scores) -> values.computeIfAbsent(key, unused -> new ArrayList<>())
                                .addAll(count == 1 ? scores : List.of(new Samples(scores).mean())));
                        Samples time = new Samples(requireNonNull(fork.get(benchmark)));
                        progress.println(label + time.formatMean() + " ns/op");
                    } catch (Harness.Failure failure) {
                        failures.put(benchmark, String.valueOf(failure.getMessage()));
                        progress.println(label + "FAILED");
                    }
                    progress.flush();
                }
            }
        }
        return new Timings(values, failures);
    }

    /** What the errors mean, for the reader of the table. */
    String describe() {
        return (count == 1 ? "1 round" : count + " rounds") + (quick ? " of short iterations" : "") + "; ± is the "
                + Samples.CONFIDENCE_PERCENT + "% Student's t interval over "
                + (count == 1 ? "one fork's iterations" : "the forks' means");
    }

    private static List<Set<Case>> groups(List<Comparison> rows) {
        List<Set<Case>> groups = new ArrayList<>();
        for (Comparison row : rows) {
            List<Case> cases = row.contest().cases();
            Set<Case> merged = new LinkedHashSet<>();
            for (Iterator<Set<Case>> earlier = groups.iterator(); earlier.hasNext(); ) {
                Set<Case> group = earlier.next();
                if (!Collections.disjoint(group, cases)) {
                    merged.addAll(group);
                    earlier.remove();
                }
            }
            merged.addAll(cases);
            groups.add(merged);
        }
        return groups;
    }
}
