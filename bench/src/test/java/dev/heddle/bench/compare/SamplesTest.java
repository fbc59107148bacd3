package dev.heddle.bench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SamplesTest {
    private static Samples of(double... values) {
        return new Samples(Arrays.stream(values).boxed().toList());
    }

    @Test
    void theErrorIsStudentsInterval() {
        // Tables give t = 2.776 for four degrees of freedom; the variance is 2.5.
        assertThat(of(1, 2, 3, 4, 5).error()).isCloseTo(2.776 * Math.sqrt(2.5 / 5), within(1e-3));
    }

    @Test
    void aRatioIsThatOfTheMeans() {
        assertThat(of(10, 30).over(of(4, 1)).mean()).isCloseTo(8, within(1e-9));
    }

    @Test
    void aDriftThatSlowsBothAlikeAddsNoError() {
        assertThat(of(30, 60, 45).over(of(10, 20, 15)).error()).isCloseTo(0, within(1e-9));
    }

    @Test
    void noiseOnEitherSideCarriesIntoTheRatio() {
        Samples noisy = of(9, 10, 11);
        Samples steady = of(5, 5, 5);
        double relative = noisy.error() / 10;
        assertThat(noisy.over(steady).error()).isCloseTo(2 * relative, within(1e-9));
        assertThat(steady.over(noisy).error()).isCloseTo(0.5 * relative, within(1e-9));
    }

    @Test
    void figuresHaveThreeDigitsAndTheirErrorsTheSamePlaces() {
        assertThat(of(0.54, 0.55, 0.56).formatWithError()).isEqualTo("0.550 ± 0.025");
        assertThat(of(2400, 2500, 2600).formatWithError()).isEqualTo("2,500 ± 248");
        assertThat(of(12.34).formatWithError()).isEqualTo("12.3 ± ?");
    }
}
