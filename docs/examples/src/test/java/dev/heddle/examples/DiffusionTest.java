package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.examples.Diffusion.Heat;
import dev.heddle.testkit.TestApp;
import org.junit.jupiter.api.Test;

class DiffusionTest {
    @Test
    void heatSpreadsToTheFourNeighbours() {
        Heat hotCorner = new Heat(new float[][] {{4, 0, 0}, {0, 0, 0}, {0, 0, 0}});
        try (TestApp test = TestApp.start(
                app -> app.addResource(hotCorner).addSystem(Stage.UPDATE, "diffuse", Diffusion::diffuse))) {
            test.advance();
            assertThat(test.world().resource(Heat.class).lines())
                    .isDeepEqualTo(new float[][] {{0, 1, 1}, {1, 0, 0}, {1, 0, 0}});
        }
    }
}
