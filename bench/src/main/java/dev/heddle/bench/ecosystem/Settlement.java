package dev.heddle.bench.ecosystem;

import dev.heddle.Commands;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import java.util.random.RandomGenerator;

/** The systems that bring in animals from outside. */
final class Settlement {
    private Settlement() {}

    /** Scatters the first animals, and opens the {@link Census}. */
    static Runnable found(SystemSetup system, int founders) {
        World world = system.world();
        RandomGenerator random = system.random();
        return () -> {
            Terrain terrain = world.resource(Terrain.class);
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
    static Runnable immigrate(SystemSetup system) {
        Query prey = Species.PREY.select(system.query());
        Query predators = Species.PREDATOR.select(system.query());
        ReadResource<Terrain> terrain = system.readResource(Terrain.class);
        MessageWriter<LifeRecord> records = system.writeMessages(LifeRecord.class);
        RandomGenerator random = system.random();
        Commands commands = system.commands();
        return () -> {
            topUp(Species.PREY, prey.count(), terrain.get(), random, commands, records);
            topUp(Species.PREDATOR, predators.count(), terrain.get(), random, commands, records);
        };
    }

    private static void topUp(
            Species species,
            int alive,
            Terrain terrain,
            RandomGenerator random,
            Commands commands,
            MessageWriter<LifeRecord> records) {
        int missing = (int) Math.ceil(species.traits().rarePerCell() * terrain.cells()) - alive;
        int quota = (terrain.cells() + Rules.CELLS_PER_IMMIGRANT - 1) / Rules.CELLS_PER_IMMIGRANT;
        for (int i = 0; i < Math.min(missing, quota); i++) {
            commands.spawn(species.stranger(terrain, random));
            records.write(new LifeRecord(species, LifeRecord.Kind.IMMIGRATION));
        }
    }
}
