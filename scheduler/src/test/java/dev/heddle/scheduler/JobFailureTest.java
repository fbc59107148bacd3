package dev.heddle.scheduler;

import static dev.heddle.scheduler.Graphs.independent;
import static dev.heddle.scheduler.Rendezvous.awaitParked;
import static dev.heddle.scheduler.Rendezvous.meet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFailureTest {
    @AutoClose
    private final WorkerGroups groups = new WorkerGroups();

    static Stream<Throwable> failures() {
        return Stream.of(new IllegalStateException(), new StackOverflowError(), new IOException());
    }

    @ParameterizedTest
    @MethodSource("failures")
    void whatAJobThrowsOnAHelperReachesTheDriverUnwrapped(Throwable failure) {
        CountDownLatch both = new CountDownLatch(2);
        GraphRunner runner = new GraphRunner(groups.of(2), independent(2), (position, lane) -> {
            meet(both);
            if (lane != WorkerGroup.DRIVER_LANE) {
                JobFailureTest.<RuntimeException>raise(failure);
            }
        });

        assertThatThrownBy(runner::run).isSameAs(failure);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void aFailedJobsSuccessorsNeverStartAndTheNextRunIsWhole(int threads) {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        int[] runs = new int[8];
        JobGraph graph = Graphs.of(new OrderConstraints(runs.length).add(2, 3).add(3, 4));
        GraphRunner runner = new GraphRunner(groups.of(threads), graph, (position, lane) -> {
            runs[position]++;
            if (position == 2 && failure.get() != null) {
                JobFailureTest.<RuntimeException>raise(failure.get());
            }
        });

        failures().forEach(thrown -> {
            Arrays.fill(runs, 0);
            failure.set(thrown);
            assertThatThrownBy(runner::run).isSameAs(thrown);
            assertThat(runs[3] + runs[4]).isZero();

            Arrays.fill(runs, 0);
            failure.set(null);
            runner.run();
            assertThat(runs).containsOnly(1);
        });
    }

    @Test
    void runningJobsFinishAndNoUnrelatedJobStartsAfterAFailure() {
        Thread driver = Thread.currentThread();
        CountDownLatch both = new CountDownLatch(2);
        Set<Integer> finished = ConcurrentHashMap.newKeySet();
        JobGraph graph = Graphs.firstOnDriver(new OrderConstraints(6).add(1, 5));
        GraphRunner runner = new GraphRunner(groups.of(2), graph, (position, lane) -> {
            meet(both);
            if (position == 0) {
                throw new IllegalStateException("failed");
            }
            if (position == 1) {
                awaitParked(driver);
            }
            finished.add(position);
        });

        assertThatThrownBy(runner::run).hasMessage("failed");
        assertThat(finished).containsExactly(1);
    }

    @Test
    void ofJobsThatFailTogetherTheEarliestInTheOrderIsReported() {
        CountDownLatch all = new CountDownLatch(4);
        GraphRunner runner = new GraphRunner(groups.of(4), independent(4), (position, lane) -> {
            meet(all);
            throw new IllegalStateException("job " + position);
        });

        assertThatThrownBy(runner::run).hasMessage("job 0");
    }

    @SuppressWarnings("unchecked") // As other JVM languages throw checked exceptions.
    private static <T extends Throwable> void raise(Throwable failure) throws T {
        throw (T) failure;
    }
}
