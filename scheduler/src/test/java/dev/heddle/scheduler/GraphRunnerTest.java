package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static dev.heddle.scheduler.Rendezvous.awaitParked;
import static dev.heddle.scheduler.Rendezvous.meet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphRunnerTest {
    @AutoClose
    private final WorkerGroups groups = new WorkerGroups();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void eachJobRunsOnceAfterItsPredecessorsOnALaneOfItsOwn(int threads) {
        WorkerGroup workers = groups.of(threads);
        for (int seed = 0; seed < 30; seed++) {
            checkRandomGraph(workers, seed);
        }
    }

    @Test
    void theSameHoldsWhenTheRunnerDecidesWhetherToFork() {
        WorkerGroup workers = new WorkerGroup(groups.pool(3), 4, false);
        for (int seed = 0; seed < 30; seed++) {
            checkRandomGraph(workers, seed);
        }
    }

    private static void checkRandomGraph(WorkerGroup workers, int seed) {
        // Enough jobs to need several words of a ready set.
        RandomJobs jobs = new RandomJobs(seed, 150);
        JobGraph graph = jobs.compile();
        boolean[][] precedes = jobs.precedes();
        Thread driver = Thread.currentThread();
        AtomicIntegerArray laneUsers = new AtomicIntegerArray(workers.lanes());
        // Plain, so that only the runner's own ordering makes the counts visible.
        int[] runs = new int[jobs.size];
        GraphRunner runner = new GraphRunner(workers, graph, (position, lane) -> {
            assertThat(laneUsers.incrementAndGet(lane))
                    .as("users of a lane, seed %d", seed)
                    .isOne();
            assertThat(lane == WorkerGroup.DRIVER_LANE).isEqualTo(Thread.currentThread() == driver);
            if (jobs.needsDriver[graph.jobAt(position)]) {
                assertThat(lane).as("a driver-only job's lane, seed %d", seed).isEqualTo(WorkerGroup.DRIVER_LANE);
            }
            assertThat(IntStream.range(0, position)
                            .allMatch(other -> !precedes[other][position] || runs[other] > runs[position]))
                    .as("predecessors have run, seed %d", seed)
                    .isTrue();
            runs[position]++;
            laneUsers.decrementAndGet(lane);
        });

        for (int run = 1; run <= 40; run++) {
            runner.run();
            assertThat(runs).as("seed %d", seed).containsOnly(run);
        }
    }

    @Test
    void anEmptyGraphRunsNothing() {
        AtomicInteger runs = new AtomicInteger();

        new GraphRunner(groups.of(2), independent(0), (position, lane) -> runs.incrementAndGet()).run();

        assertThat(runs).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8})
    void independentJobsOverlapOnEveryThreadRunAfterRun(int threads) {
        AtomicReference<CountDownLatch> all = new AtomicReference<>();
        GraphRunner runner =
                new GraphRunner(groups.of(threads), independent(threads), (position, lane) -> meet(all.get()));

        for (int run = 0; run < 100; run++) {
            all.set(new CountDownLatch(threads));
            runner.run();
        }
    }

    @Test
    void aParkedDriverIsWokenForAJobThatOnlyItMayRun() {
        Thread driver = Thread.currentThread();
        CountDownLatch both = new CountDownLatch(2);
        AtomicReference<Thread> ranLast = new AtomicReference<>();
        JobGraph graph = new JobGraph(new OrderConstraints(3).add(1, 2), (job, other) -> false, job -> job != 1);

        new GraphRunner(groups.of(2), graph, (position, lane) -> {
                    if (position == 2) {
                        ranLast.set(Thread.currentThread());
                        return;
                    }
                    meet(both);
                    if (position == 1) {
                        awaitParked(driver);
                    }
                })
                .run();

        assertThat(ranLast).hasValue(driver);
    }

    @Test
    void aParkedDriverIsWokenToShareTheJobsThatAHelperMadeReady() {
        Thread driver = Thread.currentThread();
        CountDownLatch roots = new CountDownLatch(2);
        CountDownLatch successors = new CountDownLatch(2);
        JobGraph graph = Graphs.firstOnDriver(new OrderConstraints(4).add(1, 2).add(1, 3));

        new GraphRunner(groups.of(2), graph, (position, lane) -> {
                    meet(position < 2 ? roots : successors);
                    if (position == 1) {
                        awaitParked(driver);
                    }
                })
                .run();

        assertThat(successors.getCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInterruptedDriverFinishesTheRunAndStaysInterrupted(boolean beforeTheRun) {
        Thread driver = Thread.currentThread();
        CountDownLatch roots = new CountDownLatch(2);
        AtomicInteger finished = new AtomicInteger();
        JobGraph graph = Graphs.firstOnDriver(new OrderConstraints(3).add(1, 2));
        GraphRunner runner = new GraphRunner(groups.of(2), graph, (position, lane) -> {
            meet(roots);
            if (position == 1) {
                awaitParked(driver);
                if (!beforeTheRun) {
                    driver.interrupt();
                }
            }
            finished.incrementAndGet();
        });
        if (beforeTheRun) {
            driver.interrupt();
        }

        runner.run();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(finished).hasValue(3);
    }
}
