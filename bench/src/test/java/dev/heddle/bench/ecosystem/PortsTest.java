package dev.heddle.bench.ecosystem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.app.App;
import dev.heddle.bench.ecosystem.artemis.ArtemisEcosystem;
import dev.heddle.bench.ecosystem.dominion.DominionEcosystem;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The engines draw different random numbers, so their worlds agree only as two seeds of one engine do. */
class PortsTest {
    private static final int FRAMES_OF_ALL_WEATHERS = Rules.FRAMES_PER_SPELL * Rules.WEATHER_CYCLE.size();
    private static final int FRAMES_BETWEEN_COMPARISONS = 20;
    private static final long SEED = 1;

    /** In standard deviations of the difference of two Poisson counts: 9% of a count of 4,000, and 28% of 400. */
    private static final double TOLERANCE = 4;

    @Test
    void populationsAndEventsFollowHeddlesThroughEverySeasonAndWeather() {
        compareWithHeddle(8_000, FRAMES_OF_ALL_WEATHERS);
    }

    @Test
    void immigrantsFillAnEmptyWorldOnEveryEngine() {
        compareWithHeddle(1, FRAMES_BETWEEN_COMPARISONS);
    }

    private static void compareWithHeddle(int founders, int frames) {
        try (Simulation heddle = Ecosystem.start(App.builder().threads(2), founders, SEED);
                Simulation artemis = new ArtemisEcosystem(founders, SEED);
                Simulation dominion = new DominionEcosystem(founders, SEED)) {
            for (int frame = 1; frame <= frames; frame++) {
                List.of(heddle, artemis, dominion).forEach(Simulation::advance);
                if (frame % FRAMES_BETWEEN_COMPARISONS == 0) {
                    assertAlike(artemis, heddle, frame);
                    assertAlike(dominion, heddle, frame);
                }
            }
        }
    }

    private static void assertAlike(Simulation port, Simulation heddle, int frame) {
        for (Species species : Species.values()) {
            String where = species + " in " + port.getClass().getSimpleName() + " after frame " + frame;
            assertBooksBalance(heddle, species);
            assertBooksBalance(port, species);
            assertThat(port.alive(species)).as("living " + where).isPositive();
            assertClose(port.alive(species), heddle.alive(species), "living " + where);
            for (LifeEvent event : LifeEvent.values()) {
                assertClose(
                        port.ledger().count(species, event),
                        heddle.ledger().count(species, event),
                        event + " of " + where);
            }
        }
    }

    private static void assertBooksBalance(Simulation simulation, Species species) {
        assertThat(simulation.ledger().balance(species))
                .as("the balance of %s in %s", species, simulation.getClass().getSimpleName())
                .isEqualTo(simulation.alive(species));
    }

    private static void assertClose(long actual, long expected, String description) {
        long tolerance = Math.round(TOLERANCE * Math.sqrt((double) (actual + expected)));
        assertThat(actual).as(description).isCloseTo(expected, within(tolerance));
    }
}
