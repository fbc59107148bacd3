package dev.heddle.bench.models;

import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;

/** The Reed-Frost epidemic. All agents update at once, and the infected recover for good after one step. */
public record Epidemic(Parameters parameters) implements Plugin {
    public record Parameters(int agents, int infected, double r0) {
        public Parameters {
            Checks.between("agents", agents, 1, 100_000_000);
            Checks.between("infected", infected, 0, agents);
            Checks.between("r0", r0, 0, agents);
        }
    }

    /** The share of agents who were ever infected. */
    public record Result(double attack) {}

    record Susceptible() {}

    record Infected() {}

    @Override
    public void addTo(App.Builder app) {
        app.addSystem(Stage.STARTUP, "populate", this::populate).addSystem(Stage.FIXED_UPDATE, "spread", this::spread);
    }

    private Runnable populate(SystemSetup system) {
        World world = system.world();
        return () -> {
            world.spawnBatch(parameters.infected, agent -> new Infected());
            world.spawnBatch(parameters.agents - parameters.infected, agent -> new Susceptible());
        };
    }

    /** Commands wait for the end of the stage, which is what makes the update simultaneous. */
    private Runnable spread(SystemSetup system) {
        Query infected = system.query().with(Infected.class);
        Query susceptible = system.query().with(Susceptible.class);
        return () -> {
            double risk = 1 - StrictMath.pow(1 - parameters.r0 / parameters.agents, infected.count());
            susceptible.parallelForEach(row -> {
                if (row.random().nextDouble() < risk) {
                    row.commands().remove(row.entity(), Susceptible.class);
                    row.commands().insert(row.entity(), new Infected());
                }
            });
            infected.parallelForEach(row -> row.commands().remove(row.entity(), Infected.class));
        };
    }

    public static int infected(World world) {
        return world.query().with(Infected.class).count();
    }

    public static Result measure(World world) {
        return new Result(1 - (double) world.query().with(Susceptible.class).count() / world.entityCount());
    }
}
