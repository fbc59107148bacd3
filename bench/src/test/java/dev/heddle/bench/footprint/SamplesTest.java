package dev.heddle.bench.footprint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SamplesTest {
    private static final long STEADY = 10_000;
    private static final long COLD = 1_000_000;

    private final long[] frames =
            LongStream.range(0, 10_000).map(frame -> frame < 5 ? COLD : STEADY).toArray();

    @Test
    void theMedianIgnoresOrderAndOutliers() {
        assertThat(FrameStatistics.median(new long[] {900, 1, 2, 7, 3})).isEqualTo(3);
    }

    @Test
    void fullSpeedBeginsAfterTheColdFramesHoweverFew() {
        assertThat(FrameStatistics.firstAtFullSpeed(frames)).isEqualTo(5);
    }

    @Test
    void aRelapseDelaysFullSpeed() {
        Arrays.fill(frames, 100, 150, COLD);
        assertThat(FrameStatistics.firstAtFullSpeed(frames)).isEqualTo(150);
    }

    @Test
    void aPauseOrABriefSlowStretchIsNoRelapse() {
        frames[100] = 100 * COLD;
        Arrays.fill(frames, 200, 300, 2 * STEADY);
        assertThat(FrameStatistics.firstAtFullSpeed(frames)).isEqualTo(5);
    }

    @Test
    void fullSpeedIsWithinAFifthOfTheSteadyTime() {
        Arrays.fill(frames, 5, 3_000, 12_100);
        Arrays.fill(frames, 3_000, 6_000, 11_900);
        assertThat(FrameStatistics.firstAtFullSpeed(frames)).isEqualTo(3_000);
    }
}
