package dev.heddle.bench.ecosystem;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.testkit.AppCheck;
import dev.heddle.time.Time;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EcosystemTest {
    private static final int FOUNDERS = 600;
    private static final int FRAMES_OF_ALL_WEATHERS = Rules.FRAMES_PER_SPELL * Rules.WEATHER_CYCLE.size();

    @Test
    void endsInTheSameWorldAtAnyThreadCount() {
        long alone = checksum(1, 7, Forecast::cycling);

        assertThat(checksum(2, 7, Forecast::cycling)).isEqualTo(alone);
        assertThat(checksum(4, 7, Forecast::cycling)).isEqualTo(alone);
    }

    @Test
    void anotherSeedGivesAnotherWorld() {
        assertThat(checksum(1, 8, Forecast::cycling)).isNotEqualTo(checksum(1, 7, Forecast::cycling));
    }

    @Test
    void theWeatherChangesTheWorld() {
        assertThat(checksum(1, 7, Forecast::cycling)).isNotEqualTo(checksum(1, 7, always(Rules.FAIR)));
    }

    @Test
    void rainFeedsMorePreyThanDrought() {
        assertThat(preyAfter(Rules.RAIN)).isGreaterThan(preyAfter(Rules.DROUGHT) * 3 / 2);
    }

    @Test
    void aFrontArrivesInItsOwnFrame() {
        try (Ecosystem ecosystem = start(100, 1, Forecast::cycling)) {
            advance(ecosystem, Rules.FRAMES_PER_SPELL);
            assertThat(ecosystem.world().resource(Weather.class)).isEqualTo(Rules.FAIR);
            ecosystem.advance();
            assertThat(ecosystem.world().resource(Weather.class)).isEqualTo(Rules.RAIN);
            assertThat(ecosystem.world().resource(Time.class).steps()).isEqualTo(Rules.FRAMES_PER_SPELL + 1);
        }
    }

    @Test
    void nothingIsBornFromTheStartOfWinterUntilSummerReturns() {
        try (Ecosystem ecosystem = start(FOUNDERS, 1, Forecast::cycling)) {
            advance(ecosystem, Rules.STEPS_PER_SUMMER);
            long bornInSummer = births(ecosystem);
            assertThat(bornInSummer).isPositive();

            advance(ecosystem, Rules.STEPS_PER_WINTER);
            assertThat(ecosystem.world().resource(Season.class)).isEqualTo(Season.WINTER);
            assertThat(ecosystem.world().resource(Climate.class)).isEqualTo(Rules.WINTER);
            assertThat(births(ecosystem)).isEqualTo(bornInSummer);

            advance(ecosystem, Rules.STEPS_PER_SUMMER);
            assertThat(ecosystem.world().resource(Climate.class)).isEqualTo(Rules.SUMMER);
            assertThat(births(ecosystem)).isGreaterThan(bornInSummer);
        }
    }

    @Test
    void agreesWithItselfAfterEveryStageUnderAnySchedule() {
        overAYear().withShuffles(3).assertDeterministic();
    }

    @Test
    void changesNothingThatItOnlyDeclaredToRead() {
        overAYear().assertNoUndeclaredWrites();
    }

    @ParameterizedTest
    @CsvSource({"100, 1", "100, 2", "100, 3", "1000, 4"})
    void bothSpeciesTurnOverAndStayInBounds(int founders, long seed) {
        try (Ecosystem ecosystem = start(founders, seed, Forecast::cycling)) {
            for (int frame = 0; frame < 2_500; frame++) {
                ecosystem.advance();
                assertThat(ecosystem.alive(Species.PREY)).isBetween(founders / 5, founders * 3 / 2);
                assertThat(ecosystem.alive(Species.PREDATOR)).isBetween(founders / 100, founders / 5);
            }
            assertTurnedOver(ecosystem.census().prey(), ecosystem.alive(Species.PREY));
            assertTurnedOver(ecosystem.census().predators(), ecosystem.alive(Species.PREDATOR));
        }
    }

    @Test
    void immigrantsFillAnEmptyWorldAFewAtATime() {
        try (Ecosystem ecosystem = start(1, 1, Forecast::cycling)) {
            ecosystem.advance();
            assertThat(ecosystem.census().prey().immigrants()).isEqualTo(1);
            advance(ecosystem, 20);
            assertThat(ecosystem.alive(Species.PREY)).isGreaterThan(5);
            assertThat(ecosystem.alive(Species.PREDATOR)).isPositive();
        }
    }

    private static AppCheck overAYear() {
        return AppCheck.of(new EcosystemPlugin(100, 7))
                .withFrames(Rules.STEPS_PER_SUMMER + Rules.STEPS_PER_WINTER + 1)
                .beforeEachFrame((app, frame) -> Forecast.cycling(frame - 1).ifPresent(app.inbox()::send));
    }

    private static long births(Ecosystem ecosystem) {
        return ecosystem.census().prey().births()
                + ecosystem.census().predators().births();
    }

    private static void assertTurnedOver(Population population, int alive) {
        assertThat(population.births()).isGreaterThan(population.immigrants());
        assertThat(population.deaths()).isGreaterThanOrEqualTo(population.founders());
        assertThat(population.alive()).isEqualTo(alive);
    }

    private static long checksum(int threads, long seed, Forecast forecast) {
        try (Ecosystem ecosystem =
                new Ecosystem(App.builder().threads(threads).alwaysParallel(), FOUNDERS, seed, forecast)) {
            advance(ecosystem, FRAMES_OF_ALL_WEATHERS);
            return ecosystem.checksum();
        }
    }

    private static int preyAfter(Weather weather) {
        try (Ecosystem ecosystem = start(FOUNDERS, 1, always(weather))) {
            advance(ecosystem, 600);
            return ecosystem.alive(Species.PREY);
        }
    }

    private static Forecast always(Weather weather) {
        return frame -> Optional.of(new WeatherFront(weather));
    }

    private static Ecosystem start(int founders, long seed, Forecast forecast) {
        return new Ecosystem(App.builder().threads(1), founders, seed, forecast);
    }

    private static void advance(Ecosystem ecosystem, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            ecosystem.advance();
        }
    }
}
