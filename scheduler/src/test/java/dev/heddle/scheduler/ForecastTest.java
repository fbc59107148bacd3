package dev.heddle.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.Forecast.Cost;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForecastTest {
    private static Cost serial(double nanos) {
        return new Cost(nanos, 0, 1);
    }

    private static double free(JobGraph graph, int threads, Cost... costs) {
        return Forecast.nanosWithFreeSharing(graph, List.of(costs), threads);
    }

    @Test
    void theLongestRemainingPathStartsFirst() {
        JobGraph graph = Graphs.of(new OrderConstraints(4).add(2, 3));

        assertThat(free(graph, 2, serial(5), serial(5), serial(1), serial(9))).isEqualTo(10);
    }

    @Test
    void aThreadJoinsALoopOnceItsOwnJobIsDone() {
        assertThat(free(Graphs.independent(2), 2, new Cost(0, 100, 64), serial(20)))
                .isEqualTo(60);
    }

    @Test
    void aLoopTakesNoMoreThreadsThanItsWidth() {
        assertThat(free(Graphs.independent(1), 16, new Cost(10, 100, 4))).isEqualTo(35);
    }

    @Test
    void jobsThatNeedTheDriverTakeTurns() {
        JobGraph graph = new JobGraph(new OrderConstraints(3), (job, other) -> false, job -> job < 2);

        assertThat(free(graph, 8, serial(10), serial(10), serial(15))).isEqualTo(20);
    }

    @Test
    void jobsOverlapOnlyWhenThatPays() {
        assertThat(Forecast.nanos(Graphs.independent(2), List.of(serial(100), serial(100)), 2))
                .isEqualTo(200);
        assertThat(Forecast.nanos(Graphs.independent(2), List.of(serial(1e6), serial(1e6)), 2))
                .isEqualTo(1e6 + (double) JobCosts.overhead(2));
    }

    @Test
    void everyPredictionLiesBetweenTheBoundsOfAnyGreedySchedule() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            int jobs = 1 + random.nextInt(30);
            int threads = 1 + random.nextInt(8);
            List<Cost> costs = Stream.generate(() -> new Cost(
                            random.nextInt(3) * random.nextDouble(),
                            random.nextInt(2) * random.nextDouble(),
                            1 + 9 * random.nextDouble()))
                    .limit(jobs)
                    .toList();
            JobGraph graph =
                    new JobGraph(new OrderConstraints(jobs), (job, other) -> random.nextInt(8) == 0, job -> false);
            double share = costs.stream().mapToDouble(cost -> cost.on(1)).sum() / threads;
            double path = Arrays.stream(
                            graph.longestPathsTo(position -> costs.get(position).on(threads)))
                    .max()
                    .orElseThrow();

            assertThat(Forecast.nanosWithFreeSharing(graph, costs, threads))
                    .isBetween(Math.max(share, path) - 1e-9, share + path + 1e-9);
        }
    }
}
