package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import dev.dominion.ecs.api.Results.With3;
import dev.dominion.ecs.api.Results.With4;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.LifeEvent;
import dev.heddle.bench.ecosystem.Nearest;
import dev.heddle.bench.ecosystem.Repulsion;
import dev.heddle.bench.ecosystem.Rules;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.dominion.Components.Crowding;
import dev.heddle.bench.ecosystem.dominion.Components.Energy;
import dev.heddle.bench.ecosystem.dominion.Components.Position;
import dev.heddle.bench.ecosystem.dominion.Components.Quarry;
import dev.heddle.bench.ecosystem.dominion.Components.Steering;

/** The systems by which predators share out the land, chase prey and eat it. */
final class Hunting {
    private Hunting() {}

    static Runnable avoidRivals(Dominion dominion, Habitat habitat) {
        Results<With3<Position, Steering, Crowding>> animals = Components.only(
                Species.PREDATOR, dominion.findCompositionsWith(Position.class, Steering.class, Crowding.class));
        Grid grid = habitat.grid(Species.PREDATOR);
        return () -> animals.parallelStream().forEach(animal -> {
            Position at = animal.comp1();
            Steering steering = animal.comp2();
            Crowding crowding = animal.comp3();
            Repulsion rivals = Repulsion.ofRivals(grid, at.x, at.y);
            steering.dx = rivals.pushX();
            steering.dy = rivals.pushY();
            crowding.neighbours = rivals.neighbours();
        });
    }

    static Runnable chase(Dominion dominion, Habitat habitat, Indexing prey) {
        Results<With4<Position, Energy, Steering, Quarry>> animals = Components.only(
                Species.PREDATOR,
                dominion.findCompositionsWith(Position.class, Energy.class, Steering.class, Quarry.class));
        Grid grid = habitat.grid(Species.PREY);
        return () -> animals.parallelStream().forEach(animal -> {
            Position at = animal.comp1();
            Energy energy = animal.comp2();
            Steering steering = animal.comp3();
            Quarry quarry = animal.comp4();
            quarry.prey = null;
            if (energy.amount >= Rules.SATED_ENERGY) {
                return;
            }
            Nearest nearest = Nearest.among(grid, at.x, at.y);
            if (nearest.inReach()) {
                quarry.prey = prey.entity(nearest.entity());
            } else if (nearest.inSight()) {
                steering.dx += nearest.pullX();
                steering.dy += nearest.pullY();
            }
        });
    }

    static Runnable bite(Dominion dominion, Habitat habitat) {
        Results<With2<Quarry, Energy>> animals =
                Components.only(Species.PREDATOR, dominion.findCompositionsWith(Quarry.class, Energy.class));
        return () -> {
            for (With2<Quarry, Energy> animal : animals) {
                Quarry quarry = animal.comp1();
                Energy energy = animal.comp2();
                Energy victim = quarry.prey == null ? null : quarry.prey.get(Energy.class);
                if (victim != null && victim.amount > 0) {
                    victim.amount = 0;
                    energy.amount += Rules.MEAL;
                    habitat.ledger().add(Species.PREY, LifeEvent.KILL);
                }
            }
        };
    }
}
