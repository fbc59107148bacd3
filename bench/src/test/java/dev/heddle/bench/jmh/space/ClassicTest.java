package dev.heddle.bench.jmh.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClassicTest {
    @ParameterizedTest
    @EnumSource
    void heddleAndMasonGiveTheSameStatistics(Classic model) {
        assertThatCode(() -> model.requireSameStatistics(seed -> model.figuresOnMason(seed, false)))
                .doesNotThrowAnyException();
    }

    @Test
    void masonsTwoWaysOfCountingAgree() {
        assertThat(Classic.SCHELLING.figuresOnMason(1, true)).isEqualTo(Classic.SCHELLING.figuresOnMason(1, false));
    }

    @Test
    void theCheckNoticesFiguresThatAreAFifthOff() {
        assertThatThrownBy(() -> Classic.WOLF_SHEEP.requireSameStatistics(
                        seed -> Arrays.stream(Classic.WOLF_SHEEP.figuresOnMason(seed, false))
                                .map(figure -> 1.2 * figure)
                                .toArray()))
                .hasMessageContaining("WOLF_SHEEP");
    }
}
