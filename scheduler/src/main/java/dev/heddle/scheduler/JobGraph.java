package dev.heddle.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * An immutable plan: one total order, and the fewest edges that keep ordered or conflicting jobs in that order.
 *
 * <p>A <em>job</em> is a number given at registration; a <em>position</em> is a job's place in the total order. Edges
 * join positions and always point to a later one.
 */
public final class JobGraph {
    /** Whether two jobs must not overlap. It must be symmetric. */
    @FunctionalInterface
    public interface Conflicts {
        boolean between(int job, int otherJob);
    }

    private final OrderConstraints constraints;
    private final int[] order;
    private final boolean chain;
    final int[][] successors;
    final int[] predecessorCounts;
    final boolean[] driverOnly;

    /**
     * Compiles a plan.
     *
     * @throws CycleException if the constraints contradict each other
     */
    public JobGraph(OrderConstraints constraints, Conflicts conflicts, IntPredicate needsDriver) {
        this.constraints = constraints;
        order = constraints.totalOrder();
        int size = order.length;
        predecessorCounts = new int[size];
        driverOnly = new boolean[size];
        BitSet[] ancestors = new BitSet[size];
        BitSet[] edges = new BitSet[size];
        boolean allInLine = true;
        for (int later = 0; later < size; later++) {
            ancestors[later] = new BitSet();
            edges[later] = new BitSet();
            driverOnly[later] = needsDriver.test(order[later]);
            // Nearest first, so that an edge implied by others is already among the ancestors when its turn comes.
            for (int earlier = later - 1; earlier >= 0; earlier--) {
                if (!ancestors[later].get(earlier)
                        && (constraints.requires(order[earlier], order[later])
                                || conflicts.between(order[earlier], order[later]))) {
                    edges[earlier].set(later);
                    predecessorCounts[later]++;
                    ancestors[later].set(earlier);
                    ancestors[later].or(ancestors[earlier]);
                }
            }
            allInLine &= ancestors[later].cardinality() == later;
        }
        successors = Arrays.stream(edges).map(to -> to.stream().toArray()).toArray(int[][]::new);
        chain = allInLine;
    }

    public int size() {
        return order.length;
    }

    public int jobAt(int position) {
        return order[position];
    }

    /** Whether a constraint of its own puts the job at one position before the job at another. */
    public boolean isConstrained(int position, int laterPosition) {
        return constraints.requires(order[position], order[laterPosition]);
    }

    public boolean hasEdge(int position, int laterPosition) {
        return Arrays.binarySearch(successors[position], laterPosition) >= 0;
    }

    /** For each position, the weight of the heaviest path that starts with it. */
    public double[] longestPathsFrom(IntToDoubleFunction weight) {
        double[] paths = new double[size()];
        for (int position = size() - 1; position >= 0; position--) {
            for (int successor : successors[position]) {
                paths[position] = Math.max(paths[position], paths[successor]);
            }
            paths[position] += weight.applyAsDouble(position);
        }
        return paths;
    }

    /** For each position, the weight of the heaviest path that ends with it. */
    public double[] longestPathsTo(IntToDoubleFunction weight) {
        double[] paths = new double[size()];
        for (int position = 0; position < size(); position++) {
            paths[position] += weight.applyAsDouble(position);
            for (int successor : successors[position]) {
                paths[successor] = Math.max(paths[successor], paths[position]);
            }
        }
        return paths;
    }

    /** The positions on the heaviest path, or on the earliest of several. */
    public List<Integer> longestPath(IntToDoubleFunction weight) {
        double[] paths = longestPathsFrom(weight);
        List<Integer> path = new ArrayList<>();
        int[] choices = IntStream.range(0, size()).toArray();
        while (choices.length > 0) {
            int next = Arrays.stream(choices)
                    .reduce((best, other) -> paths[other] > paths[best] ? other : best)
                    .orElseThrow();
            path.add(next);
            choices = successors[next];
        }
        return path;
    }

    /** Whether no two jobs can ever overlap. */
    boolean isChain() {
        return chain;
    }
}
