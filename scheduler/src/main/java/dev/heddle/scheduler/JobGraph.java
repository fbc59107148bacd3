package dev.heddle.scheduler;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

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

    /** Whether no two jobs can ever overlap. */
    boolean isChain() {
        return chain;
    }
}
