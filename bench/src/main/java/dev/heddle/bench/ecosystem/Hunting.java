package dev.heddle.bench.ecosystem;

import dev.heddle.MessageWriter;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.bench.ecosystem.Components.Crowding;
import dev.heddle.bench.ecosystem.Components.Energy;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Quarry;
import dev.heddle.bench.ecosystem.Components.Steering;
import dev.heddle.space.Nearby;
import dev.heddle.space.Neighbour;
import dev.heddle.space.Neighbours;

/** The systems by which predators share out the land, chase prey and eat it. */
final class Hunting {
    private Hunting() {}

    /** Predators keep away from each other. */
    static Runnable avoidRivals(SystemSetup system, Ranges ranges) {
        Query predators = Species.PREDATOR.select(system.query());
        Write<Steering> steering = predators.write(Steering.class);
        Write<Crowding> crowding = predators.write(Crowding.class);
        Nearby<Position> nearby = ranges.predators().simultaneous(system);
        return () -> predators.parallelForEach(row -> {
            Repulsion push = new Repulsion(Rules.RIVAL_AVOIDANCE);
            Neighbours rivals = nearby.within(row.entity(), Rules.SIGHT);
            for (Neighbour rival : rivals) {
                push.add((float) rival.dx(), (float) rival.dy(), (float) rival.distanceSquared());
            }
            steering.set(row, new Steering(push.pushX(), push.pushY()));
            crowding.set(row, new Crowding(rivals.count()));
        });
    }

    /** A hungry predator turns towards the nearest prey, and picks it as its quarry once it is within reach. */
    static Runnable chase(SystemSetup system, Ranges ranges) {
        Query predators = Species.PREDATOR.select(system.query());
        Read<Position> position = predators.read(Position.class);
        Read<Energy> energy = predators.read(Energy.class);
        Write<Steering> steering = predators.write(Steering.class);
        Write<Quarry> quarry = predators.write(Quarry.class);
        Nearby<Position> prey = ranges.prey().simultaneous(system);
        return () -> predators.parallelForEach(row -> {
            quarry.set(row, Quarry.NONE);
            if (energy.get(row).amount() >= Rules.SATED_ENERGY) {
                return;
            }
            for (Neighbour nearest : prey.nearest(position.get(row), 1, Rules.SIGHT)) {
                double distance = Math.sqrt(nearest.distanceSquared());
                if (distance < Rules.REACH) {
                    quarry.set(row, new Quarry(nearest.entity()));
                } else {
                    Steering idle = steering.get(row);
                    double pull = Rules.PURSUIT / distance;
                    steering.set(row, new Steering((float) (idle.dx() + pull * nearest.dx()), (float)
                            (idle.dy() + pull * nearest.dy())));
                }
            }
        });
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
