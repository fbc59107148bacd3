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
            Animal.founders(
                    founders, world.resource(Terrain.class), random, animal -> world.spawn(Components.of(animal)));
            world.insertResource(new Census(
                    Population.foundedBy(Species.PREY.foundersAmong(founders)),
                    Population.foundedBy(Species.PREDATOR.foundersAmong(founders))));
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
        for (int left = species.traits().immigrants(alive, terrain); left > 0; left--) {
            commands.spawn(Components.of(Animal.stranger(species, terrain, random)));
            records.write(new LifeRecord(species, LifeEvent.IMMIGRATION));
        }
    }
}
