package dev.heddle.bench.jmh.profiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class ProfilerBenchmarksTest {
    @Test
    void aPairProfilesOneOfItsTwoFrames() {
        CostBenchmark benchmark = new CostBenchmark();
        CostBenchmark.Counters counters = new CostBenchmark.Counters();
        benchmark.subject = Subject.TINY_SYSTEMS;
        benchmark.setUp();
        for (int pair = 0; pair < 7; pair++) {
            benchmark.pair(counters);
        }

        assertThatCode(benchmark::checkAnswer).doesNotThrowAnyException();
        assertThat(counters.on()).isFinite();
        assertThat(counters.off()).isFinite();
    }

    @Test
    void aPredictionRestsOnItsOwnIterationsFrames() {
        PredictionBenchmark benchmark = new PredictionBenchmark();
        PredictionBenchmark.Counters counters = new PredictionBenchmark.Counters();
        benchmark.subject = Subject.LAYERED_GRAPH;
        benchmark.setUp();
        benchmark.turn(counters);
        benchmark.resetProfile();
        benchmark.turn(counters);

        assertThatCode(benchmark::checkAnswer).doesNotThrowAnyException();
        assertThat(counters.predicted()).isBetween(1.0, 2.0);
        assertThat(counters.oneThread()).isFinite();
        assertThat(counters.twoThreads()).isFinite();
    }
}
