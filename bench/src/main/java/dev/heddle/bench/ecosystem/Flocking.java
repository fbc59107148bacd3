package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.bench.ecosystem.Components.Crowding;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Steering;
import dev.heddle.bench.ecosystem.Components.Velocity;
import dev.heddle.space.Nearby;
import dev.heddle.space.Neighbour;
import dev.heddle.space.NeighbourRead;

/** The systems that decide where prey want to go. */
final class Flocking {
    private Flocking() {}

    /** Prey keep near their neighbours, match their velocity, and avoid touching them. */
    static Runnable flock(SystemSetup system, Ranges ranges) {
        Query prey = Species.PREY.select(system.query());
        Read<Velocity> velocity = prey.read(Velocity.class);
        Write<Steering> steering = prey.write(Steering.class);
        Write<Crowding> crowding = prey.write(Crowding.class);
        Nearby<Position> nearby = ranges.prey().simultaneous(system);
        NeighbourRead<Velocity> theirs = nearby.read(Velocity.class);
        return () -> prey.parallelForEach(row -> {
            Velocity own = velocity.get(row);
            Flock flock = new Flock();
            flock.add(0, 0, 0, own.dx(), own.dy());
            for (Neighbour other : nearby.within(row.entity(), Rules.SIGHT)) {
                Velocity heading = theirs.get(other);
                flock.add(
                        (float) other.dx(),
                        (float) other.dy(),
                        (float) other.distanceSquared(),
                        heading.dx(),
                        heading.dy());
            }
            steering.set(row, new Steering(flock.steerX(own.dx()), flock.steerY(own.dy())));
            crowding.set(row, new Crowding(flock.neighbours()));
        });
    }

    /** Prey turn away from predators that come close. */
    static Runnable flee(SystemSetup system, Ranges ranges) {
        Query prey = Species.PREY.select(system.query());
        Read<Position> position = prey.read(Position.class);
        Write<Steering> steering = prey.write(Steering.class);
        Nearby<Position> predators = ranges.predators().simultaneous(system);
        return () -> prey.parallelForEach(row -> {
            Repulsion threats = new Repulsion(Rules.FEAR);
            for (Neighbour threat : predators.within(position.get(row), Rules.PANIC_DISTANCE)) {
                threats.add((float) threat.dx(), (float) threat.dy(), (float) threat.distanceSquared());
            }
            Steering calm = steering.get(row);
            steering.set(row, new Steering(calm.dx() + threats.pushX(), calm.dy() + threats.pushY()));
        });
    }
}
