package dev.heddle.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShufflingTest {
    private static final int SEEDS = 50;

    @Test
    void eachJobRunsOnceAndAfterAllThatMustPrecedeIt() {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomJobs jobs = new RandomJobs(seed, 40);
            boolean[][] precedes = jobs.precedes();

            List<Integer> order = jobOrder(WorkerGroup.shuffling(seed), jobs.compile());

            assertThat(order).containsExactlyInAnyOrderElementsOf(upTo(jobs.size));
            for (int index = 0; index < order.size(); index++) {
                int position = order.get(index);
                assertThat(order.subList(index, order.size()))
                        .as("seed %d", seed)
                        .noneMatch(later -> precedes[later][position]);
            }
        }
    }

    @Test
    void seedsReachEveryLegalOrderAndNoOther() {
        JobGraph graph = Graphs.of(new OrderConstraints(3).add(0, 1));

        assertThat(IntStream.range(0, SEEDS).mapToObj(seed -> jobOrder(WorkerGroup.shuffling(seed), graph)))
                .containsOnly(List.of(0, 1, 2), List.of(0, 2, 1), List.of(2, 0, 1));
    }

    @Test
    void aSeedGivesTheSameOrdersAgain() {
        assertThat(orders(7)).isEqualTo(orders(7)).isNotEqualTo(orders(8));
    }

    @Test
    void oneWorkerGroupTakesAnotherOrderInEachRun() {
        assertThat(orders(7)).doesNotHaveDuplicates();
    }

    @Test
    void eachChunkRunsOnce() {
        assertThat(chunkOrder(WorkerGroup.shuffling(1), 100))
                .containsExactlyInAnyOrderElementsOf(upTo(100))
                .isNotEqualTo(upTo(100));
        assertThat(chunkOrder(WorkerGroup.shuffling(1), 0)).isEmpty();
    }

    @Test
    void theFirstFailingChunkIsReportedOnceAllBeforeItHaveRun() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Integer> ran = new ArrayList<>();
            ParallelLoop loop = new ParallelLoop(
                    WorkerGroup.shuffling(seed),
                    (from, to, lane) -> IntStream.range(from, to).forEach(chunk -> {
                        if (chunk % 7 == 6) {
                            throw new IllegalStateException("chunk " + chunk);
                        }
                        ran.add(chunk);
                    }));

            assertThatThrownBy(() -> loop.run(30, WorkerGroup.DRIVER_LANE)).hasMessage("chunk 6");
            assertThat(ran).containsAll(upTo(6));
        }
    }

    @Test
    void noJobStartsAfterOneHasThrown() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Integer> started = new ArrayList<>();
            GraphRunner runner =
                    new GraphRunner(WorkerGroup.shuffling(seed), Graphs.independent(8), (position, lane) -> {
                        started.add(position);
                        if (position == 3) {
                            throw new IllegalStateException("job 3");
                        }
                    });

            assertThatThrownBy(runner::run).hasMessage("job 3");
            assertThat(started).endsWith(3);
        }
    }

    private static List<List<Integer>> orders(long seed) {
        WorkerGroup workers = WorkerGroup.shuffling(seed);
        JobGraph graph = Graphs.independent(12);
        return List.of(
                jobOrder(workers, graph), chunkOrder(workers, 12), jobOrder(workers, graph), chunkOrder(workers, 12));
    }

    private static List<Integer> jobOrder(WorkerGroup workers, JobGraph graph) {
        List<Integer> order = new ArrayList<>();
        new GraphRunner(workers, graph, (position, lane) -> order.add(position)).run();
        return order;
    }

    private static List<Integer> chunkOrder(WorkerGroup workers, int count) {
        List<Integer> order = new ArrayList<>();
        new ParallelLoop(workers, (from, to, lane) -> IntStream.range(from, to).forEach(order::add))
                .run(count, WorkerGroup.DRIVER_LANE);
        return order;
    }

    private static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }
}
