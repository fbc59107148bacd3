package dev.heddle.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded constraints and conflicts, with slow and obvious answers to compare a {@link JobGraph} with. */
final class RandomJobs {
    final int size;
    final boolean[] needsDriver;
    private final boolean[][] before;
    private final boolean[][] conflicts;

    RandomJobs(long seed, int maxSize) {
        Random random = new Random(seed);
        size = 1 + random.nextInt(maxSize);
        needsDriver = new boolean[size];
        before = new boolean[size][size];
        conflicts = new boolean[size][size];
        // Constraints follow a hidden order, so they never form a cycle.
        List<Integer> hidden = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(hidden, random);
        double density = random.nextDouble() * 4 / size;
        for (int late = 0; late < size; late++) {
            needsDriver[late] = random.nextInt(8) == 0;
            for (int early = 0; early < late; early++) {
                before[hidden.get(early)][hidden.get(late)] = random.nextDouble() < density;
                conflicts[early][late] = random.nextDouble() < density;
                conflicts[late][early] = conflicts[early][late];
            }
        }
    }

    JobGraph compile() {
        OrderConstraints constraints = new OrderConstraints(size);
        for (int first = 0; first < size; first++) {
            for (int then = 0; then < size; then++) {
                if (before[first][then]) {
                    constraints.add(first, then);
                }
            }
        }
        return new JobGraph(constraints, (job, other) -> conflicts[job][other], job -> needsDriver[job]);
    }

    List<Integer> totalOrder() {
        List<Integer> order = new ArrayList<>();
        while (order.size() < size) {
            order.add(IntStream.range(0, size)
                    .filter(job -> !order.contains(job))
                    .filter(job ->
                            IntStream.range(0, size).allMatch(other -> !before[other][job] || order.contains(other)))
                    .findFirst()
                    .orElseThrow());
        }
        return order;
    }

    /** Whether one position must end before another starts, directly or through others. */
    boolean[][] precedes() {
        List<Integer> order = totalOrder();
        boolean[][] precedes = new boolean[size][size];
        for (int early = size - 1; early >= 0; early--) {
            for (int late = early + 1; late < size; late++) {
                if (before[order.get(early)][order.get(late)] || conflicts[order.get(early)][order.get(late)]) {
                    precedes[early][late] = true;
                    for (int later = late + 1; later < size; later++) {
                        precedes[early][later] |= precedes[late][later];
                    }
                }
            }
        }
        return precedes;
    }
}
