package dev.heddle.scheduler;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.concurrency.Effort;
import dev.heddle.concurrency.Interleavings;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Explores the interleavings of a driver and two helpers who take work. Lincheck also reports any that hangs. */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class ExecutorModelTest {
    private static final int INTERLEAVINGS = Effort.chosen().interleavings(400);

    /** Counts its tasks and runs none. */
    private static final class CountingPool extends ForkJoinPool {
        AtomicInteger calls = new AtomicInteger();

        @Override
        public void execute(Runnable helper) {
            calls.incrementAndGet();
        }
    }

    private static final CountingPool COUNTING = new CountingPool();

    @Test
    void eachNumberInAReadySetIsTakenOnce() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            ReadySet set = new ReadySet(4);
            set.add(0);
            int[] taken = new int[3];
            AllAtOnce.run(
                    () -> taken[0] = addAndTake(set, 1),
                    () -> taken[1] = addAndTake(set, 2),
                    () -> taken[2] = addAndTake(set, 3));

            TreeSet<Integer> all = new TreeSet<>(List.of(taken[0], taken[1], taken[2]));
            all.add(set.take());
            assertEquals(List.of(0, 1, 2, 3), new ArrayList<>(all));
            assertEquals(0, set.size());
        });
    }

    @Test
    void eachJobOfADiamondRunsOnceAndAfterItsPredecessors() {
        JobGraph diamond = WorkerGroups.graph(
                new OrderConstraints(4).add(0, 1).add(0, 2).add(1, 3).add(2, 3));
        Interleavings.explore(INTERLEAVINGS, () -> {
            ThreeLanes lanes = new ThreeLanes();
            int[] paths = new int[4];
            GraphRunner runner = new GraphRunner(lanes.workers, diamond, (job, lane) -> {
                paths[job] += job == 0 ? 1 : job == 3 ? paths[1] + paths[2] : paths[0];
            });

            lanes.drive(() -> {
                runner.run();
                assertEquals(2, paths[3], "The paths to the last job, when the run returned");
            });

            assertEquals(List.of(1, 1, 1, 2), List.of(paths[0], paths[1], paths[2], paths[3]));
        });
    }

    @Test
    void eachChunkRunsOnceInEachRunOfAReusedLoop() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            ThreeLanes lanes = new ThreeLanes();
            int[] runs = new int[3];
            ParallelLoop loop = new ParallelLoop(lanes.workers, (from, to, lane) -> runs[from]++);

            lanes.drive(() -> {
                loop.run(3, WorkerGroup.DRIVER_LANE);
                // A helper may still hold what it read of the first run.
                loop.run(2, WorkerGroup.DRIVER_LANE);
                assertEquals(List.of(2, 2, 1), List.of(runs[0], runs[1], runs[2]));
            });
        });
    }

    @Test
    void claimsFromBothEndsOfARangeNeverOverlap() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            ChunkRanges ranges = new ChunkRanges(1);
            ranges.divide(0, 2, 1, 1);
            long[] spans = new long[3];
            AllAtOnce.run(
                    () -> spans[0] = ranges.claim(0, true),
                    () -> spans[1] = ranges.claim(0, false),
                    () -> spans[2] = ranges.claim(0, false));
            int[] claims = new int[2];
            for (long span : spans) {
                for (int chunk = ChunkRanges.first(span); chunk < ChunkRanges.end(span); chunk++) {
                    claims[chunk]++;
                }
            }
            assertEquals(List.of(1, 1), List.of(claims[0], claims[1]));
        });
    }

    @Test
    void aHelperIsCalledBackIfALoopOpensAsBothGoToRest() {
        Interleavings.explore(INTERLEAVINGS, () -> {
            AtomicInteger calls = new AtomicInteger();
            COUNTING.calls = calls;
            WorkerGroup workers = new WorkerGroup(COUNTING, 3, true);
            // This calls both helpers, which count as searching from then on.
            new ParallelLoop(workers, (from, to, lane) -> {}).run(3, WorkerGroup.DRIVER_LANE);
            assertEquals(2, calls.getAndSet(0));
            AtomicInteger resting = new AtomicInteger();
            ParallelLoop loop = new ParallelLoop(workers, (from, to, lane) -> {
                if (from == 0) {
                    while (resting.get() < 2) {
                        Thread.onSpinWait();
                    }
                    assertEquals(2, calls.get(), "The helpers that were called for the other two chunks");
                }
            });
            AllAtOnce.run(
                    () -> loop.run(3, WorkerGroup.DRIVER_LANE),
                    () -> {
                        workers.rest(1);
                        resting.incrementAndGet();
                    },
                    () -> {
                        workers.rest(2);
                        resting.incrementAndGet();
                    });
        });
    }

    private static int addAndTake(ReadySet set, int number) {
        set.add(number);
        return set.take();
    }
}
