package dev.heddle.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.Test;

class DesignTest {
    record Prey(float speed) {}

    record Setting(int agents, double rate, boolean wraps, Prey prey) {}

    private static final Design<Setting> BASE = Design.from(new Setting(5, 0.5, false, new Prey(1)));

    @Test
    void aGridHasEveryCombination() {
        assertThat(BASE.values("wraps", true, false)
                        .values("prey.speed", 2, 0.1)
                        .grid())
                .containsExactly(
                        new Setting(5, 0.5, true, new Prey(2)),
                        new Setting(5, 0.5, true, new Prey(0.1f)),
                        new Setting(5, 0.5, false, new Prey(2)),
                        new Setting(5, 0.5, false, new Prey(0.1f)));
    }

    @Test
    void aLatinHypercubeHasOnePointInEachPart() {
        Design<Setting> design = BASE.range("agents", 1, 20).range("rate", 0, 2);
        List<Setting> points = design.latinHypercube(20, 7);
        assertThat(points)
                .map(Setting::agents)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 20).boxed().toList());
        assertThat(points)
                .map(point -> (int) (10 * point.rate))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 20).boxed().toList());
        assertThat(points)
                .isEqualTo(design.latinHypercube(20, 7))
                .isNotEqualTo(design.latinHypercube(20, 8))
                .anyMatch(point -> point.agents - 1 != (int) (10 * point.rate));
    }

    @Test
    void sobolsFirstPointsAreTheKnownOnes() {
        assertThat(BASE.range("rate", 0, 4).values("agents", 0, 1, 2, 3).sobol(4))
                .map(point -> point.rate + " " + point.agents)
                .containsExactly("0.0 0", "2.0 2", "3.0 1", "1.0 3");
    }

    @Test
    void misuseNamesTheFix() {
        Object[] many = IntStream.range(0, 1_001).boxed().toArray();
        Map.<String, ThrowableAssert.ThrowingCallable>of(
                        "one of agents, rate", () -> BASE.values("rat", 1),
                        "not a whole number", () -> BASE.values("agents", 1.5),
                        "type Boolean", () -> BASE.range("wraps", 0, 1),
                        "varied already", () -> BASE.values("rate", 1).range("rate", 0, 1),
                        "the lower first", () -> BASE.range("rate", 1, 0),
                        "latinHypercube", () -> BASE.range("rate", 0, 1).grid(),
                        "1002001 points",
                                () -> BASE.values("rate", many)
                                        .values("agents", many)
                                        .grid())
                .forEach((advice, misuse) ->
                        assertThatIllegalArgumentException().isThrownBy(misuse).withMessageContaining(advice));
    }

    record Dose(double milligrams) {}

    @Test
    void valuesMayComeAsOneArrayOrCollection() {
        for (Object values : List.of(new double[] {1, 2}, new int[] {1, 2}, List.of(1.0, 2.0))) {
            assertThat(Design.from(new Dose(0)).values("milligrams", values).grid())
                    .containsExactly(new Dose(1), new Dose(2));
        }
    }
}
