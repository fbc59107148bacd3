package dev.heddle.bench.ecosystem;

import dev.heddle.Entity;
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
                Repulsion rivals = new Repulsion();
                grid.visitNear(at.x(), at.y(), Rules.SIGHT, rivals);
                steering.set(row, new Steering(Rules.RIVAL_AVOIDANCE * rivals.x, Rules.RIVAL_AVOIDANCE * rivals.y));
                // It has seen itself too.
                crowding.set(row, new Crowding(rivals.seen - 1));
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
                Nearest nearest = new Nearest();
                prey.visitNear(at.x(), at.y(), Rules.SIGHT, nearest);
                if (nearest.distanceSquared < Rules.REACH * Rules.REACH) {
                    quarry.set(row, new Quarry(Entity.fromBits(prey.entityBits[nearest.slot])));
                } else if (nearest.slot != Nearest.NOBODY) {
                    steering.set(row, nearest.pursue(steering.get(row)));
                }
            });
        };
    }

    /**
     * Predators take all their quarry's energy, so that it dies in this step. The loop is serial because it writes other
     * entities: of two predators with one quarry, the first in row order eats.
     */
    static Runnable bite(SystemSetup system) {
        Query predators = Species.PREDATOR.select(system.query());
        Read<Quarry> quarry = predators.read(Quarry.class);
        Write<Energy> predatorEnergy = predators.write(Energy.class);
        Query prey = Species.PREY.select(system.query());
        Write<Energy> preyEnergy = prey.write(Energy.class);
        return () -> predators.forEach(row -> {
            Row victim = prey.get(quarry.get(row).prey());
            if (victim != null && preyEnergy.get(victim).amount() > 0) {
                preyEnergy.set(victim, new Energy(0));
                predatorEnergy.set(row, new Energy(predatorEnergy.get(row).amount() + Rules.MEAL));
            }
        });
    }

    private static final class Nearest implements Grid.Visitor {
        static final int NOBODY = -1;

        private int slot = NOBODY;
        private float offsetX;
        private float offsetY;
        private float distanceSquared = Float.POSITIVE_INFINITY;

        @Override
        public void visit(int slot, float offsetX, float offsetY, float distanceSquared) {
            if (distanceSquared < this.distanceSquared) {
                this.slot = slot;
                this.offsetX = offsetX;
                this.offsetY = offsetY;
                this.distanceSquared = distanceSquared;
            }
        }

        Steering pursue(Steering idle) {
            float pull = Rules.PURSUIT / (float) Math.sqrt(distanceSquared);
            return new Steering(idle.dx() + pull * offsetX, idle.dy() + pull * offsetY);
        }
    }
}
