package dev.heddle.bench.ecosystem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestoredEcosystemTest {
    private static final int LAST_FRAME = Rules.STEPS_PER_SUMMER + Rules.STEPS_PER_WINTER + 20;

    /** The second snapshot is taken while the change to winter is pending. */
    @ParameterizedTest
    @CsvSource({"1, 4, 37", "2, 1, " + Rules.STEPS_PER_SUMMER})
    void goesOnToTheSameChecksumAtAnotherThreadCount(int threads, int otherThreads, int frame) {
        try (App original = app(threads, 7);
                App other = app(otherThreads, 8)) {
            run(original, 0, frame);
            Snapshot snapshot = Snapshot.take(original);
            run(original, frame, LAST_FRAME);
            // So that its grass and grids are those of another history.
            run(other, 0, 10);

            assertThat(snapshot.restoreInto(other)).isEmpty();
            run(other, frame, LAST_FRAME);

            assertThat(Snapshot.checksum(other.world())).isEqualTo(Snapshot.checksum(original.world()));
        }
    }

    private static App app(int threads, long seed) {
        return App.builder()
                .threads(threads)
                .alwaysParallel()
                .addPlugin(new EcosystemPlugin(600, seed))
                .build();
    }

    private static void run(App app, int from, int to) {
        for (int frame = from; frame < to; frame++) {
            Forecast.cycling(frame).ifPresent(app.inbox()::send);
            app.advance(Rules.STEP);
        }
    }
}
