package dev.heddle.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.ParallelFor;
import dev.heddle.Stage;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.snapshot.Snapshot;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldTest {
    record Scent(Field field) {}

    @ParameterizedTest
    @CsvSource({"1, 1, false", "3, 2, true", "1, 40, false", "17, 100, false", "17, 100, true"})
    void diffusionGivesWhatItsRuleSaysAndSurvivesASnapshot(int width, int height, boolean wraps) {
        Field before = new Field(
                width,
                height,
                wraps,
                new Random(1).doubles((long) width * height).toArray());
        Field expected = new Field(width, height, wraps, before.values().clone());
        for (int cell = 0; cell < 9 * width * height; cell++) {
            int x = cell / 9 % width;
            int y = cell / 9 / width;
            int toX = x + cell % 3 - 1;
            int toY = y + cell % 9 / 3 - 1;
            if (wraps || (toX >= 0 && toX < width && toY >= 0 && toY < height)) {
                expected.set(x, y, expected.get(x, y) - before.get(x, y) * 0.4 / 8);
                expected.set(toX, toY, expected.get(toX, toY) + before.get(x, y) * 0.4 / 8);
            }
        }
        Plugin spreading = builder -> builder.addSystem(Stage.UPDATE, "spread", system -> {
            WriteResource<Scent> scent = system.writeResource(Scent.class);
            ParallelFor parallel = system.parallelFor();
            return () -> scent.get().field().diffuse(0.4, parallel);
        });
        try (App one = Fixtures.app(1, spreading);
                App four = Fixtures.app(4, spreading)) {
            one.world().insertResource(new Scent(before));
            Snapshot.take(one).restoreInto(four);
            one.update();
            four.update();
            assertThat(four.world().resource(Scent.class).field().values())
                    .containsExactly(before.values())
                    .containsExactly(expected.values(), within(1e-12));
        }
    }

    @Test
    void aCellOutsideIsRefusedAndDoesNotSpillIntoTheNextLine() {
        assertThatThrownBy(() -> Fixtures.grid(3, 3).newField().get(3, 0))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining("(3, 0)");
    }
}
