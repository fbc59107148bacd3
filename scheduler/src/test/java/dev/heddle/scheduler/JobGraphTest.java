package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobGraphTest {
    @Test
    void unconstrainedJobsKeepTheOrderOfRegistration() {
        assertThat(orderOf(independent(4))).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aJobThatMustWaitIsDelayedRatherThanItsPredecessorAdvanced() {
        assertThat(orderOf(Graphs.of(new OrderConstraints(4).add(2, 0)))).containsExactly(1, 2, 0, 3);
    }

    @Test
    void aCycleIsReportedAsAPathWithoutTheJobsThatOnlyWaitForIt() {
        OrderConstraints constraints =
                new OrderConstraints(5).add(1, 0).add(1, 2).add(2, 3).add(3, 1).add(4, 1);

        CycleException cycle = catchThrowableOfType(CycleException.class, () -> Graphs.of(constraints));

        assertThat(cycle.path()).containsExactly(1, 2, 3, 1);
        assertThat(cycle).hasMessageContaining("[1, 2, 3, 1]");
    }

    @Test
    void aJobBeforeItselfIsACycle() {
        OrderConstraints constraints = new OrderConstraints(2).add(1, 1);

        assertThat(catchThrowableOfType(CycleException.class, () -> Graphs.of(constraints))
                        .path())
                .containsExactly(1, 1);
    }

    @Test
    void jobsThatAllConflictFormAChain() {
        JobGraph graph = new JobGraph(new OrderConstraints(3), (job, other) -> true, job -> false);

        assertThat(graph.successors).isDeepEqualTo(new int[][] {{1}, {2}, {}});
        assertThat(graph.isChain()).isTrue();
        assertThat(independent(2).isChain()).isFalse();
    }

    @Test
    void theOrderAlwaysTakesTheEarliestJobThatMayRun() {
        for (int seed = 0; seed < 300; seed++) {
            RandomJobs jobs = new RandomJobs(seed, 30);

            assertThat(orderOf(jobs.compile())).as("seed %d", seed).isEqualTo(jobs.totalOrder());
        }
    }

    @Test
    void everyNeededEdgeIsThereAndNoneThatOthersImply() {
        for (int seed = 0; seed < 300; seed++) {
            RandomJobs jobs = new RandomJobs(seed, 30);
            boolean[][] precedes = jobs.precedes();
            int[][] successors = new int[jobs.size][];
            Arrays.setAll(successors, position -> immediateSuccessors(precedes, position));
            int[] predecessorCounts = new int[jobs.size];
            Arrays.stream(successors).flatMapToInt(Arrays::stream).forEach(successor -> predecessorCounts[successor]++);

            JobGraph graph = jobs.compile();

            assertThat(graph.successors).as("seed %d", seed).isDeepEqualTo(successors);
            assertThat(graph.predecessorCounts).as("seed %d", seed).isEqualTo(predecessorCounts);
        }
    }

    private static int[] immediateSuccessors(boolean[][] precedes, int from) {
        return IntStream.range(0, precedes.length)
                .filter(to -> precedes[from][to])
                .filter(to -> IntStream.range(0, to).noneMatch(via -> precedes[from][via] && precedes[via][to]))
                .toArray();
    }

    private static List<Integer> orderOf(JobGraph graph) {
        return IntStream.range(0, graph.size()).mapToObj(graph::jobAt).toList();
    }
}
