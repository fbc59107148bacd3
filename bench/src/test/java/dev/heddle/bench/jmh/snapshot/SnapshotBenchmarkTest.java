package dev.heddle.bench.jmh.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotBenchmarkTest {
    private final SnapshotBenchmark benchmark = new SnapshotBenchmark();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachCheckPassesTheCopyAndNoticesOneWrongField(boolean churned) {
        SnapshotBenchmark.Original original = original(churned);
        SnapshotBenchmark.Taking taking = new SnapshotBenchmark.Taking();
        SnapshotBenchmark.Restoring restoring = new SnapshotBenchmark.Restoring();
        SnapshotBenchmark.Copying copying = new SnapshotBenchmark.Copying();
        restoring.take(original);

        benchmark.take(original, taking);
        benchmark.restore(restoring);
        benchmark.arrays(original, copying);

        Runnable[] checks = {
            () -> taking.check(original), () -> restoring.check(original), () -> copying.check(original)
        };
        Arrays.stream(checks).forEach(Runnable::run);
        original.columns.floats()[5][999]++;
        assertThat(checks).allSatisfy(check -> assertThatThrownBy(check::run).hasMessageContaining("differ"));
    }

    @Test
    void onlyChurnPutsIdsOutOfOrder() {
        assertThat(descents(original(false).columns.ids())).isZero();
        assertThat(descents(original(true).columns.ids())).isBetween(400L, 600L);
    }

    private static long descents(long[] ids) {
        return IntStream.range(1, ids.length)
                .filter(row -> ids[row] < ids[row - 1])
                .count();
    }

    private static SnapshotBenchmark.Original original(boolean churned) {
        SnapshotBenchmark.Original original = new SnapshotBenchmark.Original();
        original.entities = 1_000;
        original.churned = churned;
        original.build();
        return original;
    }
}
