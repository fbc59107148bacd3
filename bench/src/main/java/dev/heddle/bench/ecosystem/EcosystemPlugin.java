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
                .addResource(new Grid.OfPrey(terrain))
                .addResource(new Grid.OfPredators(terrain))
                .addObserver(WeatherFront.class, "change-weather", WeatherFront::arrive)
                .addSystem(Stage.STARTUP, "found", system -> Settlement.found(system, founders));

        // Each step rebuilds the grids before it reads them.
        app.snapshotRules(rules ->
                rules.declareTransient(Grid.class).addCodec(Grass.class, float[].class, Grass::amounts, Grass::new));

        app.addPlugin(States.startingIn(Season.SUMMER))
                .addSystem(
                        States.onEnter(Season.SUMMER), "begin-summer", system -> Calendar.begin(system, Rules.SUMMER))
                .addSystem(
                        States.onEnter(Season.WINTER), "begin-winter", system -> Calendar.begin(system, Rules.WINTER))
                .addSystem(Stage.FIXED_FIRST, "turn-seasons", Calendar::turn);

        Stage look = Stage.FIXED_PRE_UPDATE;
        app.addSystem(look, "index-prey", system -> Indexing.index(system, Species.PREY, Grid.OfPrey.class))
                .addSystem(
                        look,
                        "index-predators",
                        system -> Indexing.index(system, Species.PREDATOR, Grid.OfPredators.class));

        Stage act = Stage.FIXED_UPDATE;
        app.addSystem(act, "flock", Flocking::flock)
                .addSystem(act, "flee", Flocking::flee)
                .addSystem(act, "avoid-rivals", Hunting::avoidRivals)
                .addSystem(act, "chase", Hunting::chase)
                .addSystem(act, "graze", Grazing::graze)
                .addSystem(act, "grow-grass", Grazing::growGrass)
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
