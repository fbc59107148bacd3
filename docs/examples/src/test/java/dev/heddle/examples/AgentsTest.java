package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.testkit.TestApp;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgentsTest {
    @Test
    void allTakeTheMeanOfTheOpinionsAsTheyWere() {
        try (TestApp test = TestApp.start(app -> app.addPlugin(Agents.SQUARE.indexedBefore(Stage.UPDATE))
                .addSystem(Stage.UPDATE, "persuade", Agents::persuade))) {
            List<Entity> people = test.world()
                    .spawnBatch(3, n -> new Agents.Position((96 + 4 * n) % 100, 0), n -> new Agents.Opinion(6 * n));
            test.advance();
            assertThat(people)
                    .map(person ->
                            test.world().get(person, Agents.Opinion.class).value())
                    .containsExactly(3.0, 6.0, 9.0);
        }
    }

    @Test
    void twoFoxesNeverEatOneHare() {
        try (TestApp test = TestApp.start(app -> app.addSystem(Stage.UPDATE, "hunt", Agents::hunt))) {
            test.world().spawnBatch(100, n -> new Agents.Cell(3, 3), n -> new Agents.Fox());
            test.world().spawnBatch(101, n -> new Agents.Cell(4, 4), n -> new Agents.Hare());
            test.advance();
            assertThat(test.world().query().with(Agents.Hare.class).count()).isOne();
        }
    }

    @Test
    void theSamplersGiveTheirDistributionsMeanAndVariance() {
        try (TestApp test = TestApp.start(app -> app.addSystem(Stage.UPDATE, "breed", Agents::breed))) {
            List<Entity> colonies = test.world().spawnBatch(5_000, n -> new Agents.Colony(100));
            test.advance();
            int[] ants = colonies.stream()
                    .mapToInt(colony ->
                            test.world().get(colony, Agents.Colony.class).ants())
                    .toArray();
            assertThat(Arrays.stream(ants).average().orElseThrow()).isCloseTo(100 - 10 + 20, within(0.3));
            assertThat(Arrays.stream(ants)
                            .map(count -> (count - 110) * (count - 110))
                            .average()
                            .orElseThrow())
                    .isCloseTo(9 + 20, within(2.0));
        }
    }
}
