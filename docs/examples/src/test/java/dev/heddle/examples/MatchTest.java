package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.testkit.TestApp;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class MatchTest {
    @Test
    void theMatchBeginsWhenTheCountdownEnds() {
        try (TestApp test = TestApp.start(app -> Match.addStates(app.fixedStep(Duration.ofMillis(100))))) {
            test.advanceFrames(30);
            assertThat(test.world().resource(Match.Phase.class)).isEqualTo(Match.Phase.WARM_UP);
            assertThat(test.world().entityCount()).isEqualTo(1);
            test.advance();
            assertThat(test.world().resource(Match.Phase.class)).isEqualTo(Match.Phase.PLAYING);
            assertThat(test.world().entityCount()).isZero();
        }
    }

    @Test
    void aTurretGoesDownWithItsShip() {
        try (TestApp test = TestApp.start(Match::addTo)) {
            World world = test.world();
            Entity ship = world.query().with(Match.Ship.class).single().entity();
            assertThat(Hierarchy.childrenOf(world, ship)).hasSize(1);
            world.despawn(ship);
            assertThat(world.entityCount()).isZero();
        }
    }

    @Test
    void theServerRunsUntilASystemClosesIt() {
        AtomicLong clock = new AtomicLong();
        AtomicInteger steps = new AtomicInteger();
        Match.serve(App.builder()
                .clock(() -> clock.addAndGet(5_000_000))
                .addSystem(Stage.FIXED_UPDATE, "stop", system -> {
                    Commands commands = system.commands();
                    return () -> {
                        if (steps.incrementAndGet() == 3) {
                            commands.closeApp();
                        }
                    };
                }));
        assertThat(steps).hasValue(3);
    }
}
