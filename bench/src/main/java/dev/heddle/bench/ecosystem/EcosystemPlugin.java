package dev.heddle.bench.ecosystem;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.state.States;

/**
 * The ecosystem's resources and systems. None is ordered by name: those that conflict run as listed here, and the rest
 * overlap. Mostly the prey's systems conflict with each other, and overlap with the predators'.
 */
record EcosystemPlugin(int founders, long seed) implements Plugin {
    @Override
    public void addTo(App.Builder app) {
        Terrain terrain = Terrain.forFounders(founders);
        app.seed(seed)
                .fixedStep(Rules.STEP)
                .addResource(terrain)
                .addResource(Rules.FAIR)
                .addResource(Rules.SUMMER)
                .addResource(new Grass(terrain))
                .addObserver(WeatherFront.class, "change-weather", WeatherFront::arrive)
                .addSystem(Stage.STARTUP, "found", system -> Settlement.found(system, founders));

        app.snapshotRules(rules -> rules.addCodec(Grass.class, float[].class, Grass::amounts, Grass::new));

        app.addPlugin(States.startingIn(Season.SUMMER))
                .addSystem(
                        States.onEnter(Season.SUMMER), "begin-summer", system -> Calendar.begin(system, Rules.SUMMER))
                .addSystem(
                        States.onEnter(Season.WINTER), "begin-winter", system -> Calendar.begin(system, Rules.WINTER))
                .addSystem(Stage.FIXED_FIRST, "turn-seasons", Calendar::turn);

        Stage act = Stage.FIXED_UPDATE;
        Ranges ranges = new Ranges(terrain);
        app.addPlugin(ranges.prey().indexedBefore(act))
                .addPlugin(ranges.predators().indexedBefore(act));
        app.addSystem(act, "flock", system -> Flocking.flock(system, ranges))
                .addSystem(act, "flee", system -> Flocking.flee(system, ranges))
                .addSystem(act, "avoid-rivals", system -> Hunting.avoidRivals(system, ranges))
                .addSystem(act, "chase", system -> Hunting.chase(system, ranges))
                .addSystem(act, "graze", system -> Grazing.graze(system, terrain))
                .addSystem(act, "bite", Hunting::bite)
                .addSystem(act, "accelerate-prey", system -> Motion.accelerate(system, Species.PREY))
                .addSystem(act, "accelerate-predators", system -> Motion.accelerate(system, Species.PREDATOR))
                .addSystem(act, "move", Motion::move)
                .addSystem(act, "tire-prey", system -> LifeCycle.tire(system, Species.PREY))
                .addSystem(act, "tire-predators", system -> LifeCycle.tire(system, Species.PREDATOR))
                .addSystem(act, "age", LifeCycle::age);

        Stage renew = Stage.FIXED_POST_UPDATE;
        app.addSystem(renew, "breed-prey", system -> LifeCycle.breed(system, Species.PREY))
                .addSystem(renew, "breed-predators", system -> LifeCycle.breed(system, Species.PREDATOR))
                .addSystem(renew, "die-prey", system -> LifeCycle.die(system, Species.PREY))
                .addSystem(renew, "die-predators", system -> LifeCycle.die(system, Species.PREDATOR));

        // A stage later, so that they count this step's deaths.
        app.addSystem(Stage.FIXED_LAST, "immigrate", Settlement::immigrate)
                .addSystem(Stage.FIXED_LAST, "tally", LifeRecord::tally);
    }
}
