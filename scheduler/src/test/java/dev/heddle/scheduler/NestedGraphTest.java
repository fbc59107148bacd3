package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static dev.heddle.scheduler.Rendezvous.meet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedGraphTest {
    /** The driver's job 0 comes before jobs 1 and 2, which may overlap. */
    private static final JobGraph FORK =
            Graphs.firstOnDriver(new OrderConstraints(3).add(0, 1).add(0, 2));

    @AutoClose
    private final WorkerGroups groups = new WorkerGroups();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void theInnerGraphEndsWithinItsJobWhileOtherOuterJobsAreReady(int threads) {
        checkNesting(groups.of(threads));
    }

    @Test
    void aShufflingWorkerGroupNestsToo() {
        checkNesting(WorkerGroup.shuffling(1));
    }

    @Test
    void theDriverAloneFinishesBothWhenThePoolIsBusy() {
        checkNesting(new WorkerGroup(groups.blockedPool(), 2, true));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void helpersShareTheInnerGraphAndThenTheRestOfTheOuter(int threads) {
        WorkerGroup workers = groups.of(threads);
        CountDownLatch inside = new CountDownLatch(2);
        CountDownLatch afterwards = new CountDownLatch(2);
        Set<Integer> innerLanes = ConcurrentHashMap.newKeySet();
        Set<Integer> outerLanes = ConcurrentHashMap.newKeySet();
        GraphRunner inner = new GraphRunner(workers, independent(2), (position, lane) -> {
            innerLanes.add(lane);
            meet(inside);
        });

        new GraphRunner(workers, FORK, (position, lane) -> {
                    if (position == 0) {
                        inner.run();
                    } else {
                        outerLanes.add(lane);
                        meet(afterwards);
                    }
                })
                .run();

        assertThat(innerLanes).hasSize(2);
        assertThat(outerLanes).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void anInnerFailureStopsTheOuterGraphAndBothCanRunAgain(int threads) {
        WorkerGroup workers = groups.of(threads);
        RuntimeException failure = new IllegalStateException("inner");
        AtomicBoolean failing = new AtomicBoolean(true);
        AtomicInteger successors = new AtomicInteger();
        GraphRunner inner = new GraphRunner(workers, independent(4), (position, lane) -> {
            if (position == 2 && failing.get()) {
                throw failure;
            }
        });
        GraphRunner outer = new GraphRunner(workers, FORK, (position, lane) -> {
            if (position == 0) {
                inner.run();
            } else {
                successors.incrementAndGet();
            }
        });

        assertThatThrownBy(outer::run).isSameAs(failure);
        assertThat(successors).hasValue(0);

        failing.set(false);
        outer.run();
        assertThat(successors).hasValue(2);
    }

    private static void checkNesting(WorkerGroup workers) {
        AtomicInteger innerJobs = new AtomicInteger();
        AtomicInteger otherJobs = new AtomicInteger();
        GraphRunner inner = new GraphRunner(workers, independent(5), (position, lane) -> innerJobs.incrementAndGet());
        GraphRunner outer =
                new GraphRunner(workers, Graphs.firstOnDriver(new OrderConstraints(7)), (position, lane) -> {
                    if (position == 0) {
                        inner.run();
                        assertThat(innerJobs.getAndSet(0)).isEqualTo(5);
                    } else {
                        otherJobs.incrementAndGet();
                    }
                });

        for (int run = 0; run < 300; run++) {
            outer.run();
            assertThat(otherJobs.getAndSet(0)).isEqualTo(6);
        }
    }
}
