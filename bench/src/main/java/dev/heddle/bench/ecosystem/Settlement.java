package dev.heddle.bench.ecosystem;

import dev.heddle.Commands;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.time.Time;
import java.util.random.RandomGenerator;

/** The systems that bring in animals from outside. */
final class Settlement {
    private Settlement() {}

    /** Scatters the first animals, and opens the {@link Census}. */
    static Runnable found(SystemSetup system, int founders, long seed) {
        World world = system.world();
        return () -> {
            Terrain terrain = world.resource(Terrain.class);
            RandomGenerator random = Chance.forStep(seed, 0);
            int predators = founders / Rules.FOUNDERS_PER_PREDATOR;
            for (int i = 0; i < founders; i++) {
                Species species = i < predators ? Species.PREDATOR : Species.PREY;
                world.spawn(species.stranger(terrain, random));
            }
            world.insertResource(
                    new Census(Population.foundedBy(founders - predators), Population.foundedBy(predators)));
        };
    }

    /** Tops up a species that has become rare, a few animals at a time. */
    static Runnable immigrate(SystemSetup system, long seed) {
        Query prey = Species.PREY.select(system.query());
        Query predators = Species.PREDATOR.select(system.query());
        ReadResource<Terrain> terrain = system.readResource(Terrain.class);
        ReadResource<Time> time = system.readResource(Time.class);
        Commands commands = system.commands();
        return () -> {
            RandomGenerator random = Chance.forStep(seed, time.get().steps());
            topUp(Species.PREY, prey.count(), terrain.get(), random, commands);
            topUp(Species.PREDATOR, predators.count(), terrain.get(), random, commands);
        };
    }

    private static void topUp(Species species, int alive, Terrain terrain, RandomGenerator random, Commands commands) {
        int missing = (int) Math.ceil(species.traits().rarePerCell() * terrain.cells()) - alive;
        int quota = (terrain.cells() + Rules.CELLS_PER_IMMIGRANT - 1) / Rules.CELLS_PER_IMMIGRANT;
        for (int i = 0; i < Math.min(missing, quota); i++) {
            commands.spawn(species.stranger(terrain, random));
            commands.trigger(new LifeEvent(species, LifeEvent.Kind.IMMIGRATION));
        }
    }
}
