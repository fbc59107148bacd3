package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.dominion.ecs.api.Results.With2;
import dev.dominion.ecs.api.Results.With4;
import dev.heddle.bench.ecosystem.Flock;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.Habitat;
import dev.heddle.bench.ecosystem.Repulsion;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.dominion.Components.Crowding;
import dev.heddle.bench.ecosystem.dominion.Components.Position;
import dev.heddle.bench.ecosystem.dominion.Components.Steering;
import dev.heddle.bench.ecosystem.dominion.Components.Velocity;

/** The systems that decide where prey want to go. */
final class Flocking {
    private Flocking() {}

    static Runnable flock(Dominion dominion, Habitat habitat) {
        Results<With4<Position, Velocity, Steering, Crowding>> animals = Components.only(
                Species.PREY,
                dominion.findCompositionsWith(Position.class, Velocity.class, Steering.class, Crowding.class));
        Grid grid = habitat.grid(Species.PREY);
        return () -> animals.parallelStream().forEach(animal -> {
            Position at = animal.comp1();
            Velocity own = animal.comp2();
            Steering steering = animal.comp3();
            Crowding crowding = animal.comp4();
            Flock flock = Flock.around(grid, at.x, at.y);
            steering.dx = flock.steerX(own.dx);
            steering.dy = flock.steerY(own.dy);
            crowding.neighbours = flock.neighbours();
        });
    }

    static Runnable flee(Dominion dominion, Habitat habitat) {
        Results<With2<Position, Steering>> animals =
                Components.only(Species.PREY, dominion.findCompositionsWith(Position.class, Steering.class));
        Grid grid = habitat.grid(Species.PREDATOR);
        return () -> animals.parallelStream().forEach(animal -> {
            Position at = animal.comp1();
            Steering steering = animal.comp2();
            Repulsion threats = Repulsion.ofThreats(grid, at.x, at.y);
            steering.dx += threats.pushX();
            steering.dy += threats.pushY();
        });
    }
}
