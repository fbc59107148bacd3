package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.bench.ecosystem.Components.Crowding;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Steering;
import dev.heddle.bench.ecosystem.Components.Velocity;

/** The systems that decide where prey want to go. */
final class Flocking {
    private Flocking() {}

    /** Prey keep near their neighbours, match their velocity, and avoid touching them. */
    static Runnable flock(SystemSetup system) {
        Query prey = Species.PREY.select(system.query());
        Read<Position> position = prey.read(Position.class);
        Read<Velocity> velocity = prey.read(Velocity.class);
        Write<Steering> steering = prey.write(Steering.class);
        Write<Crowding> crowding = prey.write(Crowding.class);
        ReadResource<Grid.OfPrey> index = system.readResource(Grid.OfPrey.class);
        return () -> {
            Grid grid = index.get();
            prey.parallelForEach(row -> {
                Position at = position.get(row);
                Velocity own = velocity.get(row);
                Flock flock = Flock.around(grid, at.x(), at.y());
                steering.set(row, new Steering(flock.steerX(own.dx()), flock.steerY(own.dy())));
                crowding.set(row, new Crowding(flock.neighbours()));
            });
        };
    }

    /** Prey turn away from predators that come close. */
    static Runnable flee(SystemSetup system) {
        Query prey = Species.PREY.select(system.query());
        Read<Position> position = prey.read(Position.class);
        Write<Steering> steering = prey.write(Steering.class);
        ReadResource<Grid.OfPredators> index = system.readResource(Grid.OfPredators.class);
        return () -> {
            Grid predators = index.get();
            prey.parallelForEach(row -> {
                Position at = position.get(row);
                Repulsion threats = Repulsion.ofThreats(predators, at.x(), at.y());
                Steering calm = steering.get(row);
                steering.set(row, new Steering(calm.dx() + threats.pushX(), calm.dy() + threats.pushY()));
            });
        };
    }
}
