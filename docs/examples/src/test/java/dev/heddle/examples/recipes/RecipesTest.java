package dev.heddle.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.testkit.TestApp;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecipesTest {
    @Test
    void theGridFindsWhatComparingAllPairsDoes() {
        Random random = new Random(1);
        List<Neighbours.Position> places = Stream.generate(
                        () -> new Neighbours.Position(random.nextFloat(-50, 50), random.nextFloat(-50, 50)))
                .limit(1_000)
                .toList();
        try (TestApp test = TestApp.start(Neighbours::addTo)) {
            List<Entity> entities = test.world().spawnBatch(places.size(), places::get, n -> new Neighbours.Crowd(0));
            test.advance();
            assertThat(entities)
                    .map(entity -> (long)
                            test.world().get(entity, Neighbours.Crowd.class).neighbours())
                    .isEqualTo(places.stream()
                            .map(here -> places.stream()
                                            .filter(other -> Math.hypot(
                                                            here.x() - (double) other.x(),
                                                            here.y() - (double) other.y())
                                                    <= Neighbours.SIGHT)
                                            .count()
                                    - 1)
                            .toList());
        }
    }

    @Test
    void hitsAddUpAndKillOnce() {
        try (TestApp test = TestApp.start(Damage::addTo)) {
            Entity boss = test.world().spawn(new Damage.Health(3_000));
            test.world().spawnBatch(1_000, n -> new Damage.Attack(boss, 2));
            test.advance();
            assertThat(test.world().get(boss, Damage.Health.class)).isEqualTo(new Damage.Health(1_000));
            test.advanceFrames(2);
            assertThat(test.world().isAlive(boss)).isFalse();
            assertThat(test.world().skippedCommands()).isZero();
        }
    }

    @Test
    void joinsAndLeavesInOneFrameKeepTheirOrder() {
        Visitors.Player stays = new Visitors.Player(1);
        Visitors.Player goes = new Visitors.Player(2);
        try (TestApp test = TestApp.start(Visitors::addTo)) {
            List.of(
                            new Visitors.Left(stays),
                            new Visitors.Joined(stays),
                            new Visitors.Joined(stays),
                            new Visitors.Joined(goes),
                            new Visitors.Left(goes))
                    .forEach(test.app().inbox()::send);
            test.advance();
            assertThat(test.world().find(stays)).isPresent();
            assertThat(test.world().entityCount()).isOne();
        }
    }

    @Test
    void aSweepGivesEachRunsOwnResultInOrder() {
        assertThat(Sweep.survivors(List.of(0.0, 0.1, 1.0))).containsExactly(1_000, Sweep.survivorsAt(0.1), 0);
        assertThat(Sweep.survivorsAt(0.1)).isBetween(300, 400);
    }
}
