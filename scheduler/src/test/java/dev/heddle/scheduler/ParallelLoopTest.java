package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static dev.heddle.scheduler.Rendezvous.await;
import static dev.heddle.scheduler.Rendezvous.awaitParked;
import static dev.heddle.scheduler.Rendezvous.meet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelLoopTest {
    @AutoClose
    private final WorkerGroups groups = new WorkerGroups();

    @ParameterizedTest
    @CsvSource({"1, true", "2, true", "4, true", "8, true", "4, false"})
    void eachChunkRunsOnceWhateverTheCount(int threads, boolean alwaysForks) {
        int[] runs = new int[200];
        ParallelLoop loop =
                new ParallelLoop(new WorkerGroup(groups.pool(threads), threads, alwaysForks), counting(runs));

        for (int count = 0; count <= runs.length; count++) {
            int[] expected = new int[runs.length];
            Arrays.fill(expected, 0, count, 1);
            Arrays.fill(runs, 0);
            loop.run(count, WorkerGroup.DRIVER_LANE);
            assertThat(runs).isEqualTo(expected);
        }
    }

    @Test
    void aParkedDriverJoinsTheLoopOfAHelpersJob() {
        Thread driver = Thread.currentThread();
        WorkerGroup workers = groups.of(2);
        CountDownLatch jobs = new CountDownLatch(2);
        CountDownLatch chunks = new CountDownLatch(2);
        Set<Integer> lanes = ConcurrentHashMap.newKeySet();
        ParallelLoop loop = new ParallelLoop(workers, (from, to, lane) -> {
            lanes.add(lane);
            meet(chunks);
        });

        new GraphRunner(workers, independent(2), (position, lane) -> {
                    meet(jobs);
                    if (lane != WorkerGroup.DRIVER_LANE) {
                        awaitParked(driver);
                        loop.run(2, lane);
                    }
                })
                .run();

        assertThat(lanes).containsExactlyInAnyOrder(0, 1);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "8, 1", "8, 2", "4, 3", "2, 8", "8, 8"})
    void loopsInsideJobsFinishAtAnyPoolSize(int threads, int poolSize) {
        checkLoopsInsideJobs(new WorkerGroup(groups.pool(poolSize), threads, true));
    }

    @Test
    void loopsInsideJobsFinishWhileThePoolIsBlocked() {
        checkLoopsInsideJobs(new WorkerGroup(groups.blockedPool(), 4, true));
    }

    @Test
    void loopsInsideJobsFinishAfterThePoolHasShutDown() {
        ForkJoinPool pool = groups.pool(3);
        WorkerGroup workers = new WorkerGroup(pool, 4, true);
        checkLoopsInsideJobs(workers);

        pool.shutdownNow();

        checkLoopsInsideJobs(workers);
    }

    @Test
    void loopsInsideJobsFinishWhenTheDriverIsThePoolsOnlyThread() {
        ForkJoinPool pool = groups.pool(1);

        CompletableFuture.runAsync(() -> checkLoopsInsideJobs(new WorkerGroup(pool, 4, true)), pool)
                .join();
    }

    private static void checkLoopsInsideJobs(WorkerGroup workers) {
        int[][] runs = new int[6][40];
        List<ParallelLoop> loops = Arrays.stream(runs)
                .map(ofJob -> new ParallelLoop(workers, counting(ofJob)))
                .toList();
        GraphRunner runner = new GraphRunner(
                workers,
                independent(runs.length),
                (position, lane) -> loops.get(position).run(runs[position].length, lane));

        for (int run = 1; run <= 200; run++) {
            runner.run();
            for (int[] ofJob : runs) {
                assertThat(ofJob).containsOnly(run);
            }
        }
    }

    @Test
    void aChunkMayRunAnotherLoop() {
        WorkerGroup workers = groups.of(4);
        int[][] runs = new int[16][16];

        new ParallelLoop(workers, (from, to, lane) -> {
                    for (int chunk = from; chunk < to; chunk++) {
                        new ParallelLoop(workers, counting(runs[chunk])).run(runs[chunk].length, lane);
                    }
                })
                .run(runs.length, WorkerGroup.DRIVER_LANE);

        assertThat(Arrays.stream(runs).flatMapToInt(Arrays::stream)).containsOnly(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void theFirstFailingChunkIsReportedAfterAllBeforeItHaveRun(int threads) {
        int[] runs = new int[64];
        AtomicInteger firstBad = new AtomicInteger();
        ParallelLoop loop = new ParallelLoop(groups.of(threads), (from, to, lane) -> {
            for (int chunk = from; chunk < to; chunk++) {
                runs[chunk]++;
                if (chunk >= firstBad.get()) {
                    throw new IllegalStateException("chunk " + chunk);
                }
            }
        });

        for (int bad = 0; bad < runs.length; bad++) {
            Arrays.fill(runs, 0);
            firstBad.set(bad);
            assertThatThrownBy(() -> loop.run(runs.length, WorkerGroup.DRIVER_LANE))
                    .hasMessage("chunk " + bad);
            assertThat(Arrays.copyOf(runs, bad + 1)).containsOnly(1);
        }
    }

    @Test
    void anEarlierChunkIsReportedEvenIfItFailsLater() {
        CountDownLatch both = new CountDownLatch(2);
        AtomicReference<Thread> later = new AtomicReference<>();
        ParallelLoop loop = new ParallelLoop(groups.of(2), (from, to, lane) -> {
            if (from == 1) {
                later.set(Thread.currentThread());
            }
            meet(both);
            if (from == 0) {
                // That thread blocks only once its failure has been recorded and it has nothing left to do.
                await(() -> later.get().getState() != Thread.State.RUNNABLE);
            }
            throw new IllegalStateException("chunk " + from);
        });

        assertThatThrownBy(() -> loop.run(2, WorkerGroup.DRIVER_LANE)).hasMessage("chunk 0");
    }

    @Test
    void anInterruptedOwnerWaitsForItsChunksAndStaysInterrupted() {
        Thread owner = Thread.currentThread();
        CountDownLatch both = new CountDownLatch(2);
        AtomicInteger finished = new AtomicInteger();
        ParallelLoop loop = new ParallelLoop(groups.of(2), (from, to, lane) -> {
            meet(both);
            if (lane != WorkerGroup.DRIVER_LANE) {
                awaitParked(owner);
            }
            finished.incrementAndGet();
        });
        owner.interrupt();

        loop.run(2, WorkerGroup.DRIVER_LANE);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(finished).hasValue(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 64})
    void aLoopStopsCallingHelpersOnceItIsCheapEvenIfTheyTookTheRestOfIt(int count) {
        ManualPool pool = new ManualPool();
        AtomicLong now = new AtomicLong();
        AtomicLong nanosPerChunk = new AtomicLong(1_000_000);
        AtomicInteger shared = new AtomicInteger();
        ParallelLoop loop = new ParallelLoop(
                new WorkerGroup(pool, 2, false),
                (from, to, lane) -> {
                    if (lane == WorkerGroup.DRIVER_LANE) {
                        now.addAndGet((to - from) * nanosPerChunk.get());
                        while (!pool.tasks.isEmpty()) {
                            shared.incrementAndGet();
                            pool.runNext();
                        }
                    }
                },
                now::get);

        loop.run(count, WorkerGroup.DRIVER_LANE);
        nanosPerChunk.set(10);
        loop.run(count, WorkerGroup.DRIVER_LANE);
        assertThat(shared).hasValue(2);

        loop.run(count, WorkerGroup.DRIVER_LANE);
        assertThat(shared).hasValue(2);
    }

    private static ParallelLoop.Chunks counting(int[] runs) {
        return (from, to, lane) -> IntStream.range(from, to).forEach(chunk -> runs[chunk]++);
    }
}
