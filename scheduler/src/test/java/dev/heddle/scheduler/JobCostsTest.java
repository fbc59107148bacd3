package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobCostsTest {
    private static final long CHEAP = 40;
    private static final long COSTLY = 1_000_000;

    @Test
    void anUnmeasuredGraphForksInItsTotalOrder() {
        JobCosts costs = new JobCosts(independent(3), 2);

        assertThat(costs.worthForking()).isTrue();
        assertThat(ranking(costs, 3)).containsExactly(0, 1, 2);
    }

    @Test
    void theLongestRemainingPathGoesFirstEvenIfItsOwnJobIsCheap() {
        JobCosts costs = new JobCosts(Graphs.of(new OrderConstraints(4).add(2, 3)), 2);

        review(costs, COSTLY, 2 * COSTLY, CHEAP, 3 * COSTLY);

        assertThat(ranking(costs, 4)).containsExactly(2, 3, 1, 0);
        assertThat(IntStream.range(0, 4).map(costs::rankOf)).containsExactly(3, 2, 0, 1);
    }

    @Test
    void equalJobsKeepTheirOrder() {
        assertThat(ranking(review(new JobCosts(independent(3), 2), COSTLY, COSTLY, COSTLY), 3))
                .containsExactly(0, 1, 2);
    }

    @Test
    void cheapJobsAreNotWorthForking() {
        assertThat(review(new JobCosts(independent(3), 4), CHEAP, CHEAP, CHEAP).worthForking())
                .isFalse();
    }

    @Test
    void aCostlyPathAmongCheapJobsIsNotWorthForking() {
        JobCosts costs = new JobCosts(Graphs.of(new OrderConstraints(3).add(0, 1)), 4);

        assertThat(review(costs, COSTLY, COSTLY, CHEAP).worthForking()).isFalse();
    }

    @Test
    void oneThreadGainsNothingFromForking() {
        assertThat(review(new JobCosts(independent(2), 1), COSTLY, COSTLY).worthForking())
                .isFalse();
    }

    @Test
    void costsRiseAtOnceAndFallGradually() {
        JobCosts costs = review(new JobCosts(independent(2), 2), CHEAP, CHEAP);

        assertThat(review(costs, COSTLY, COSTLY).worthForking()).isTrue();
        assertThat(review(costs, CHEAP, CHEAP).worthForking()).isTrue();
        for (int run = 0; run < 20; run++) {
            review(costs, CHEAP, CHEAP);
        }
        assertThat(costs.worthForking()).isFalse();
    }

    @Test
    void onlyARunThatCouldHavePaidForForkingIsASurprise() {
        JobCosts costs = review(new JobCosts(independent(2), 2), CHEAP, CHEAP);

        assertThat(costs.isSurprise(10 * CHEAP)).isFalse();
        assertThat(costs.isSurprise(COSTLY)).isTrue();
    }

    private static JobCosts review(JobCosts costs, long... nanos) {
        for (int position = 0; position < nanos.length; position++) {
            costs.record(position, nanos[position]);
        }
        costs.review();
        return costs;
    }

    private static List<Integer> ranking(JobCosts costs, int size) {
        return IntStream.range(0, size).mapToObj(costs::positionOf).toList();
    }
}
