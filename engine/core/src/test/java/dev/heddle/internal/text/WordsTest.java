package dev.heddle.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void timesHaveThreeDigitsAndTheFittingUnit() {
        assertThat(Stream.of(0.0, 0.4, 12.0, 999.0, 1_000.0, 999_700.0, 12_345_678.0, 4.2e12)
                        .map(Words::time))
                .containsExactly("0 ns", "0 ns", "12 ns", "999 ns", "1.00 us", "1.00 ms", "12.3 ms", "4200 s");
    }

    @Test
    void aSmallCountIsNotRoundedToNothing() {
        assertThat(Stream.of(0.0, 0.0125, 1.0, 1.2, 1_234.6).map(count -> Words.count(count, "row")))
                .containsExactly("0 rows", "0.0125 rows", "1 row", "1 row", "1,235 rows");
    }

    @Test
    void controlsAndBrokenPairsAreEscapedAndOtherTextIsKept() {
        assertThat(Words.plain("a\n\033[2J\ud800$1 é😀")).isEqualTo("a\\u000a\\u001b[2J\\ud800$1 é😀");
    }
}
