package dev.heddle.internal.profiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class HistogramTest {
    @Test
    void percentilesAreWithinTwoPercentOfTheExactOnesAtEveryScale() {
        SplittableRandom random = new SplittableRandom(1);
        for (int bits = 1; bits < 55; bits++) {
            long[] times = random.longs(200, 0, 1L << bits).sorted().toArray();
            Histogram histogram = new Histogram();
            Arrays.stream(times).forEach(histogram::add);

            assertThat(histogram.percentile(50)).isCloseTo(times[99], withinPercentage(2));
            assertThat(histogram.percentile(99)).isCloseTo(times[197], withinPercentage(2));
            assertThat(histogram.max).isEqualTo(times[199]);
        }
    }

    @Test
    void oneTimeIsItsOwnPercentileAndAClockThatRanBackwardsCountsAsZero() {
        for (long nanos : List.of(-5L, 0L, 1_234_567L, Long.MAX_VALUE)) {
            Histogram histogram = new Histogram();
            histogram.add(nanos);

            assertThat(histogram.percentile(50)).isEqualTo(Math.max(0, nanos));
        }
    }
}
