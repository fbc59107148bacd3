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
                Flock flock = new Flock(grid);
                grid.visitNear(at.x(), at.y(), Rules.SIGHT, flock);
                steering.set(row, flock.steer(velocity.get(row)));
                crowding.set(row, new Crowding(flock.members - 1));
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
                Repulsion threat = new Repulsion();
                predators.visitNear(at.x(), at.y(), Rules.PANIC_DISTANCE, threat);
                Steering calm = steering.get(row);
                steering.set(row, new Steering(calm.dx() + Rules.FEAR * threat.x, calm.dy() + Rules.FEAR * threat.y));
            });
        };
    }

    /** The prey that one of them sees. That includes itself, so a flock is never empty. */
    private static final class Flock implements Grid.Visitor {
        private final Grid grid;
        private final Repulsion separation = new Repulsion();
        private int members;
        private float sumOffsetX;
        private float sumOffsetY;
        private float sumDx;
        private float sumDy;

        Flock(Grid grid) {
            this.grid = grid;
        }

        @Override
        public void visit(int slot, float offsetX, float offsetY, float distanceSquared) {
            members++;
            sumOffsetX += offsetX;
            sumOffsetY += offsetY;
            sumDx += grid.dx[slot];
            sumDy += grid.dy[slot];
            if (distanceSquared < Rules.PERSONAL_SPACE * Rules.PERSONAL_SPACE) {
                separation.visit(slot, offsetX, offsetY, distanceSquared);
            }
        }

        Steering steer(Velocity own) {
            return new Steering(
                    blend(sumOffsetX, sumDx, own.dx(), separation.x), blend(sumOffsetY, sumDy, own.dy(), separation.y));
        }

        private float blend(float sumOffset, float sumVelocity, float ownVelocity, float push) {
            return Rules.COHESION * sumOffset / members
                    + Rules.ALIGNMENT * (sumVelocity / members - ownVelocity)
                    + Rules.SEPARATION * push;
        }
    }
}
