package dev.heddle.bench.ecosystem.artemis;

import com.artemis.utils.IntBag;
import dev.heddle.bench.ecosystem.Flock;
import dev.heddle.bench.ecosystem.Grid;
import dev.heddle.bench.ecosystem.Repulsion;
import dev.heddle.bench.ecosystem.Species;
import dev.heddle.bench.ecosystem.artemis.Components.Position;
import dev.heddle.bench.ecosystem.artemis.Components.Steering;
import dev.heddle.bench.ecosystem.artemis.Components.Velocity;

/** The systems that decide where prey want to go. */
final class Flocking {
    private Flocking() {}

    static final class KeepTogether extends AnimalSystem {
        @Override
        protected void processSystem() {
            Grid grid = habitat.grid(Species.PREY);
            IntBag animals = membersOf(Species.PREY);
            int[] ids = animals.getData();
            for (int i = 0, size = animals.size(); i < size; i++) {
                int id = ids[i];
                Position at = positions.get(id);
                Velocity own = velocities.get(id);
                Steering steering = steerings.get(id);
                Flock flock = Flock.around(grid, at.x, at.y);
                steering.dx = flock.steerX(own.dx);
                steering.dy = flock.steerY(own.dy);
                crowdings.get(id).neighbours = flock.neighbours();
            }
        }
    }

    static final class Flee extends AnimalSystem {
        @Override
        protected void processSystem() {
            Grid grid = habitat.grid(Species.PREDATOR);
            IntBag animals = membersOf(Species.PREY);
            int[] ids = animals.getData();
            for (int i = 0, size = animals.size(); i < size; i++) {
                int id = ids[i];
                Position at = positions.get(id);
                Steering steering = steerings.get(id);
                Repulsion threats = Repulsion.ofThreats(grid, at.x, at.y);
                steering.dx += threats.pushX();
                steering.dy += threats.pushY();
            }
        }
    }
}
