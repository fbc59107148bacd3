package dev.heddle.bench.footprint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FigureTest {
    @Test
    void theTableJudgesValuesBeforeRoundingThem() {
        assertThat(Figure.table(List.of(
                        Figure.atMost("Level", "%.0f B", 32, 32),
                        Figure.atMost("Over", "%.0f B", 32.1, 32),
                        Figure.withoutTarget("Free", "%,.0f ms", 1234))))
                .containsExactly(
                        "| Figure | Measured | Target | Result |",
                        "|---|---|---|---|",
                        "| Level | 32 B | at most 32 B | met |",
                        "| Over | 32 B | at most 32 B | **missed** |",
                        "| Free | 1,234 ms |  |  |");
    }

    @Test
    void growthComparesTheCostPerEntity() {
        assertThat(JmhFigures.growth("spawn", 2e6, 20e6))
                .extracting(Figure::measured)
                .containsExactly("2.0 ns", "2.0 ns", "1.00x");
        assertThat(JmhFigures.growth("spawn", 2e6, 40e6))
                .extracting(Figure::result)
                .contains("**missed**");
    }
}
