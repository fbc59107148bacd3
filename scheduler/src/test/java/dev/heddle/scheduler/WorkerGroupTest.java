package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static dev.heddle.scheduler.Rendezvous.await;
import static dev.heddle.scheduler.Rendezvous.meet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerGroupTest {
    private static final int RUNS_PAST_A_RECALL = 1_500;

    @AutoClose
    private final WorkerGroups groups = new WorkerGroups();

    @Test
    void aWorkerGroupNeedsAThreadAndAPoolForMore() {
        assertThatIllegalArgumentException().isThrownBy(() -> new WorkerGroup(groups.pool(1), 0, false));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new WorkerGroup(null, 2, false))
                .withMessageContaining("pool");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void aBusyPoolIsLeftWithOneTaskForEachHelperAtMost(int threads) {
        ForkJoinPool pool = groups.blockedPool();
        WorkerGroup workers = new WorkerGroup(pool, threads, true);

        for (int run = 0; run < RUNS_PAST_A_RECALL; run++) {
            runIdleJobs(workers);
            new ParallelLoop(workers, (from, to, lane) -> {}).run(64, WorkerGroup.DRIVER_LANE);
        }

        assertThat(pool.getQueuedSubmissionCount()).isEqualTo(threads - 1);
    }

    @Test
    void helpersThatStartLateLeaveThePoolIdleAndCanBeCalledAgain() {
        ForkJoinPool pool = groups.blockedPool();
        WorkerGroup workers = new WorkerGroup(pool, 2, true);
        runIdleJobs(workers);

        groups.unblock();
        await(pool::isQuiescent);

        onHelper(workers, () -> {});
    }

    @Test
    void aHelperThatThePoolRefusedIsCalledAgain() {
        ManualPool pool = new ManualPool();
        WorkerGroup workers = new WorkerGroup(pool, 2, true);
        pool.refuses = true;
        runIdleJobs(workers);

        pool.refuses = false;
        runIdleJobs(workers);

        assertThat(pool.tasks).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHelperWhoseSubmissionThrewIsCalledAgainButNeverTwiceAtOnce(boolean wasQueued) {
        for (Error fault : List.of(new OutOfMemoryError("planted"), new StackOverflowError("planted"))) {
            ManualPool pool = new ManualPool();
            WorkerGroup workers = new WorkerGroup(pool, 2, true);
            pool.fault = fault;
            pool.queuesBeforeFault = wasQueued;
            runIdleJobs(workers);
            pool.fault = null;
            while (!pool.tasks.isEmpty()) {
                pool.runNext();
            }

            for (int round = 0; round < 3; round++) {
                runIdleJobs(workers);
                runIdleJobs(workers);
                assertThat(pool.tasks).hasSize(1);
                pool.runNext();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHelperThatThePoolDroppedIsCalledAgain(boolean byALoop) {
        ManualPool pool = new ManualPool();
        WorkerGroup workers = new WorkerGroup(pool, 2, true);
        runIdleJobs(workers);
        pool.tasks.remove();

        for (int run = 0; run < RUNS_PAST_A_RECALL; run++) {
            if (byALoop) {
                new ParallelLoop(workers, (from, to, lane) -> {}).run(64, WorkerGroup.DRIVER_LANE);
            } else {
                runIdleJobs(workers);
            }
        }

        assertThat(pool.tasks).hasSize(1);
    }

    @Test
    void aPoolThatKeepsThrowingIsAskedEverMoreRarely() {
        ManualPool pool = new ManualPool();
        WorkerGroup workers = new WorkerGroup(pool, 2, true);
        pool.fault = new OutOfMemoryError("planted");
        pool.queuesBeforeFault = true;

        for (int run = 0; run < 100; run++) {
            runIdleJobs(workers);
        }

        assertThat(pool.tasks).hasSizeBetween(2, 12);
    }

    @Test
    void aPoolIsNeverGivenTheSameTaskTwice() {
        ManualPool pool = new ManualPool();
        WorkerGroup workers = new WorkerGroup(pool, 2, true);
        runIdleJobs(workers);
        ForkJoinTask<?> first = pool.tasks.element();
        pool.runNext();

        runIdleJobs(workers);

        assertThat(pool.tasks.element() == first).as("the task is reused").isFalse();
    }

    @Test
    void theDriverFinishesAloneWhenThePoolCannotStartAThread() {
        ForkJoinPool pool = new ForkJoinPool(
                2,
                unused -> {
                    throw new OutOfMemoryError("unable to create native thread");
                },
                null,
                true);
        AtomicInteger runs = new AtomicInteger();
        GraphRunner runner = new GraphRunner(
                new WorkerGroup(pool, 3, true), independent(4), (position, lane) -> runs.incrementAndGet());

        assertThatCode(runner::run).doesNotThrowAnyException();
        assertThat(runs).hasValue(4);
    }

    @Test
    void aHelperWorksUnderTheDriversLoaderAndGivesItsOwnBack() {
        ForkJoinPool pool = groups.pool(1);
        WorkerGroup workers = new WorkerGroup(pool, 2, true);
        Thread driver = Thread.currentThread();
        ClassLoader original = driver.getContextClassLoader();
        ClassLoader drivers = new ClassLoader() {};
        AtomicReference<ClassLoader> seen = new AtomicReference<>();
        AtomicReference<Thread> helper = new AtomicReference<>();

        driver.setContextClassLoader(drivers);
        try {
            workers.adoptContextLoader();
            onHelper(workers, () -> {
                helper.set(Thread.currentThread());
                seen.set(Thread.currentThread().getContextClassLoader());
            });
        } finally {
            driver.setContextClassLoader(original);
        }
        await(pool::isQuiescent);

        assertThat(seen).hasValue(drivers);
        assertThat(helper.get().getContextClassLoader()).isSameAs(ClassLoader.getSystemClassLoader());
    }

    @Test
    void anInterruptThatOneJobLeavesOnAHelperDoesNotHitTheNext() {
        WorkerGroup workers = groups.of(2);
        onHelper(workers, () -> Thread.currentThread().interrupt());

        onHelper(
                workers,
                () -> assertThat(Thread.currentThread().isInterrupted()).isFalse());
    }

    @Test
    void aBorrowedThreadKeepsItsInterruptAndJobsDoNotSeeIt() {
        ManualPool pool = new ManualPool();
        AtomicBoolean jobSawIt = new AtomicBoolean(true);
        AtomicBoolean kept = new AtomicBoolean();
        JobGraph graph = Graphs.firstOnDriver(new OrderConstraints(2));

        // Job 0 stands for one that joins a task of its own, whereupon the pool may run a helper on its thread.
        new GraphRunner(new WorkerGroup(pool, 2, true), graph, (position, lane) -> {
                    if (position == 0) {
                        Thread.currentThread().interrupt();
                        pool.runNext();
                        kept.set(Thread.interrupted());
                    } else {
                        jobSawIt.set(Thread.currentThread().isInterrupted());
                    }
                })
                .run();

        assertThat(kept).isTrue();
        assertThat(jobSawIt).isFalse();
    }

    private static void runIdleJobs(WorkerGroup workers) {
        new GraphRunner(workers, independent(16), (position, lane) -> {}).run();
    }

    private static void onHelper(WorkerGroup workers, Runnable action) {
        CountDownLatch both = new CountDownLatch(2);
        new GraphRunner(workers, independent(2), (position, lane) -> {
                    meet(both);
                    if (lane != WorkerGroup.DRIVER_LANE) {
                        action.run();
                    }
                })
                .run();
    }
}
