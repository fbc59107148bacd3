package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static dev.heddle.scheduler.Rendezvous.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How many helpers are called, how soon, and which chunks they get. */
class WakingTest {
    private static final int THREADS = 64;

    /** A round starts all the helpers that have been called, and lasts until each is in its job or chunk. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theThreadsAtWorkDoubleWithEachRound(boolean inALoop) throws InterruptedException {
        ManualPool pool = new ManualPool();
        WorkerGroup workers = new WorkerGroup(pool, THREADS, true);
        Semaphore working = new Semaphore(0);
        CountDownLatch release = new CountDownLatch(1);
        Runnable work = () -> {
            working.release();
            await(release);
        };
        Thread driver = new Thread(
                inALoop
                        ? () -> new ParallelLoop(workers, (from, to, lane) -> work.run())
                                .run(THREADS, WorkerGroup.DRIVER_LANE)
                        : new GraphRunner(workers, independent(THREADS), (position, lane) -> work.run())::run);
        List<Integer> rounds = new ArrayList<>();
        driver.start();
        try {
            working.acquire();
            while (!pool.tasks.isEmpty()) {
                List<ForkJoinTask<?>> called = List.copyOf(pool.tasks);
                pool.tasks.clear();
                for (ForkJoinTask<?> helper : called) {
                    new Thread(helper::invoke).start();
                    working.acquire();
                }
                rounds.add(called.size());
            }
        } finally {
            release.countDown();
            driver.join();
        }
        assertThat(rounds).containsExactly(2, 4, 8, 16, 32, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "10000, 64, 0",
        "25000, 64, 1",
        "45000, 64, 3",
        "10000000, 64, 63",
        "20000000, 4, 3",
        "2000000000, 4, 63"
    })
    void aLoopHasPlacesForAsManyHelpersAsItsCostIsWorth(long nanos, int cores, int helpers) {
        int chunks = 1_000;
        ManualPool pool = new ManualPool();
        WorkerGroup workers = new WorkerGroup(pool, THREADS, false, cores);
        AtomicLong now = new AtomicLong();
        List<Integer> places = new ArrayList<>();
        ParallelLoop loop = new ParallelLoop(
                workers,
                (from, to, lane) -> {
                    now.addAndGet((to - from) * nanos / chunks);
                    places.add(workers.availableWork());
                },
                now::get);
        loop.run(chunks, WorkerGroup.DRIVER_LANE);
        places.clear();
        loop.run(chunks, WorkerGroup.DRIVER_LANE);
        assertThat(places).containsOnly(helpers);
    }

    @Test
    void cheapJobsBesideCostlyOnesAreWorthNoThread() {
        JobCosts costs = new JobCosts(independent(103), THREADS);
        ReadySet ready = new ReadySet(103);
        IntStream.range(0, 103).forEach(ready::add);
        assertThat(costs.threadsWorthWaking(ready)).as("before any is measured").isEqualTo(103);

        IntStream.range(0, 103).forEach(position -> costs.record(position, position >= 100 ? 1_000_000 : 50));
        costs.review();
        assertThat(costs.threadsWorthWaking(ready)).isEqualTo(3);
        assertThat(costs.anyJobHasGrown()).isFalse();

        IntStream.range(0, 100).forEach(position -> costs.record(position, 2_000));
        costs.review();
        assertThat(costs.threadsWorthWaking(ready))
                .as("a thread for each 8 microseconds of cheap jobs")
                .isEqualTo(3 + 25);

        costs.record(0, 1_000_000);
        assertThat(costs.anyJobHasGrown()).isTrue();
        assertThat(costs.threadsWorthWaking(ready)).as("once one has grown").isEqualTo(103);

        costs.record(1, 20_000_000);
        for (int run = 0; run < 100; run++) {
            IntStream.range(0, 100).forEach(position -> costs.record(position, 50));
            costs.review();
        }
        assertThat(costs.threadsWorthWaking(ready)).as("long after a spike").isEqualTo(103);
        IntStream.range(0, 200).forEach(run -> costs.review());
        assertThat(costs.threadsWorthWaking(ready))
                .as("when it has not come again")
                .isEqualTo(3);
    }

    @Test
    void beyondTheCoresOnlyLongJobsAreWorthAThread() {
        JobCosts costs = new JobCosts(independent(10), THREADS);
        ReadySet ready = new ReadySet(10);
        IntStream.range(0, 10).forEach(ready::add);
        IntStream.range(0, 10).forEach(position -> costs.record(position, position < 3 ? 20_000_000 : 100_000));
        costs.review();
        assertThat(costs.threadsWorthWaking(ready)).isEqualTo(10);
        assertThat(costs.threadsWorthTakingTurns(ready)).isEqualTo(3);
    }

    @Test
    void aLoopThatTurnsOutCostlyOffersItsOtherPlacesInTheSameRun() {
        WorkerGroup workers = new WorkerGroup(new ManualPool(), THREADS, false);
        AtomicLong now = new AtomicLong();
        AtomicLong nanosPerChunk = new AtomicLong(25);
        List<Integer> places = new ArrayList<>();
        ParallelLoop loop = new ParallelLoop(
                workers,
                (from, to, lane) -> {
                    now.addAndGet((to - from) * nanosPerChunk.get());
                    places.add(workers.availableWork());
                },
                now::get);
        loop.run(1_000, WorkerGroup.DRIVER_LANE);
        places.clear();
        nanosPerChunk.set(1_000_000);
        loop.run(1_000, WorkerGroup.DRIVER_LANE);
        assertThat(places).startsWith(1, THREADS - 1);
    }

    @Test
    void eachLaneStartsAtItsOwnPartOfALoopWhoeverComesFirst() {
        ManualPool pool = new ManualPool();
        pool.refuses = true;
        WorkerGroup workers = new WorkerGroup(pool, 4, true);
        workers.adoptContextLoader();
        int[] firstChunks = {-1, -1, -1, -1};
        // Each lane lets the next in from its first chunk.
        int[] next = {3, -1, 1, 2};
        new ParallelLoop(workers, (from, to, lane) -> {
                    if (firstChunks[lane] < 0) {
                        firstChunks[lane] = from;
                        if (next[lane] > 0) {
                            workers.work(next[lane]);
                        }
                    }
                })
                .run(400, WorkerGroup.DRIVER_LANE);
        assertThat(firstChunks).containsExactly(0, 100, 200, 300);
    }
}
