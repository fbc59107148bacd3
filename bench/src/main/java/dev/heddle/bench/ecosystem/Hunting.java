package dev.heddle.bench.ecosystem;

import dev.heddle.Entity;
import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.bench.ecosystem.Components.Crowding;
import dev.heddle.bench.ecosystem.Components.Energy;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Quarry;
import dev.heddle.bench.ecosystem.Components.Steering;

/** The systems by which predators share out the land, chase prey and eat it. */
final class Hunting {
    private Hunting() {}

    /** Predators keep away from each other. */
    static Runnable avoidRivals(SystemSetup system) {
        Query predators = Species.PREDATOR.select(system.query());
        Read<Position> position = predators.read(Position.class);
        Write<Steering> steering = predators.write(Steering.class);
        Write<Crowding> crowding = predators.write(Crowding.class);
        ReadResource<Grid.OfPredators> index = system.readResource(Grid.OfPredators.class);
        return () -> {
            Grid grid = index.get();
            predators.parallelForEach(row -> {
                Position at = position.get(row);
                Repulsion rivals = Repulsion.ofRivals(grid, at.x(), at.y());
                steering.set(row, new Steering(rivals.pushX(), rivals.pushY()));
                crowding.set(row, new Crowding(rivals.neighbours()));
            });
        };
    }

    /** A hungry predator turns towards the nearest prey, and picks it as its quarry once it is within reach. */
    static Runnable chase(SystemSetup system) {
        Query predators = Species.PREDATOR.select(system.query());
        Read<Position> position = predators.read(Position.class);
        Read<Energy> energy = predators.read(Energy.class);
        Write<Steering> steering = predators.write(Steering.class);
        Write<Quarry> quarry = predators.write(Quarry.class);
        ReadResource<Grid.OfPrey> index = system.readResource(Grid.OfPrey.class);
        return () -> {
            Grid prey = index.get();
            predators.parallelForEach(row -> {
                quarry.set(row, Quarry.NONE);
                if (energy.get(row).amount() >= Rules.SATED_ENERGY) {
                    return;
                }
                Position at = position.get(row);
                Nearest nearest = Nearest.among(prey, at.x(), at.y());
                if (nearest.inReach()) {
                    quarry.set(row, new Quarry(Entity.fromBits(nearest.entity())));
                } else if (nearest.inSight()) {
                    Steering idle = steering.get(row);
                    steering.set(row, new Steering(idle.dx() + nearest.pullX(), idle.dy() + nearest.pullY()));
                }
            });
        };
    }

    /**
     * Predators take all their quarry's energy, so that it dies in this step. The loop is serial because it writes
     * other entities: of two predators with one quarry, the first in row order eats.
     */
    static Runnable bite(SystemSetup system) {
        Query predators = Species.PREDATOR.select(system.query());
        Read<Quarry> quarry = predators.read(Quarry.class);
        Write<Energy> predatorEnergy = predators.write(Energy.class);
        Query prey = Species.PREY.select(system.query());
        Write<Energy> preyEnergy = prey.write(Energy.class);
        MessageWriter<LifeRecord> records = system.writeMessages(LifeRecord.class);
        return () -> predators.forEach(row -> {
            Row victim = prey.get(quarry.get(row).prey());
            if (victim != null && preyEnergy.get(victim).amount() > 0) {
                preyEnergy.set(victim, new Energy(0));
                predatorEnergy.set(row, new Energy(predatorEnergy.get(row).amount() + Rules.MEAL));
                records.write(new LifeRecord(Species.PREY, LifeEvent.KILL));
            }
        });
    }
}
