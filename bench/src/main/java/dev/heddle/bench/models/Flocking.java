package dev.heddle.bench.models;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.space.Nearby;
import dev.heddle.space.Neighbour;
import dev.heddle.space.NeighbourRead;
import dev.heddle.space.Neighbours;
import dev.heddle.space.Space;
import dev.heddle.space.Turns;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/**
 * Reynolds's flock in a space that wraps: each bird steers towards those in sight, matches their velocity, and keeps
 * its distance.
 */
public final class Flocking implements Plugin {
    /**
     * With {@code simultaneous}, all birds steer at once by where the others were, which is another model than taking
     * turns.
     */
    public record Parameters(double size, int birds, double sight, int steps, boolean simultaneous) {
        public static final Parameters SMALL = new Parameters(100, 200, 5, 100, false);
        public static final Parameters LARGE = new Parameters(150, 400, 15, 100, false);

        public Parameters {
            Checks.between("size", size, 1, 1e9);
            Checks.between("birds", birds, 1, 100_000_000);
            Checks.between("sight", sight, 0, size);
            Checks.between("steps", steps, 0, Integer.MAX_VALUE);
        }
    }

    /** The length of the mean velocity, which is 1 if all fly the same way. */
    public record Result(double alignment) {}

    public record Position(double x, double y) {}

    record Velocity(double x, double y) {}

    record Bird(double speed, double separation, double sight, double cohere, double separate, double match) {}

    private final Parameters parameters;
    private final Space<Position> sky;

    public Flocking(Parameters parameters) {
        this.parameters = parameters;
        sky = Space.plane("sky", Position.class, Position::x, Position::y)
                .wrapping(parameters.size, parameters.size)
                .carrying(Velocity.class);
    }

    @Override
    public void addTo(App.Builder app) {
        app.addSystem(Stage.STARTUP, "hatch", this::hatch).addSystem(Stage.FIXED_UPDATE, "fly", this::fly);
        if (parameters.simultaneous) {
            app.addPlugin(sky.indexedBefore(Stage.FIXED_UPDATE));
        }
    }

    private Runnable hatch(SystemSetup system) {
        World world = system.world();
        RandomGenerator random = system.random();
        return () -> world.spawnBatch(
                parameters.birds,
                bird -> new Position(random.nextDouble(parameters.size), random.nextDouble(parameters.size)),
                bird -> new Velocity(random.nextDouble(-1, 1), random.nextDouble(-1, 1)),
                bird -> new Bird(1, 1, parameters.sight, 0.03, 0.015, 0.05));
    }

    private Runnable fly(SystemSetup system) {
        Query birds = system.query();
        if (parameters.simultaneous) {
            Consumer<Row> flight = flight(birds, sky.simultaneous(system));
            return () -> birds.parallelForEach(flight);
        }
        Turns turns = Turns.of(system);
        Consumer<Row> flight = flight(birds, sky.oneAtATime(turns));
        return () -> turns.forEach(birds, flight);
    }

    private Consumer<Row> flight(Query birds, Nearby<Position> nearby) {
        Read<Bird> traits = birds.read(Bird.class);
        Write<Position> position = birds.write(Position.class);
        Write<Velocity> velocity = birds.write(Velocity.class);
        NeighbourRead<Velocity> theirs = nearby.read(Velocity.class);
        return row -> {
            Bird bird = traits.get(row);
            double steerX = 0;
            double steerY = 0;
            Neighbours seen = nearby.within(row.entity(), bird.sight);
            for (Neighbour other : seen) {
                double pull = other.distanceSquared() < bird.separation * bird.separation
                        ? bird.cohere - bird.separate
                        : bird.cohere;
                Velocity heading = theirs.get(other);
                steerX += pull * other.dx() + bird.match * heading.x;
                steerY += pull * other.dy() + bird.match * heading.y;
            }
            Velocity old = velocity.get(row);
            double x = old.x + steerX / Math.max(seen.count(), 1);
            double y = old.y + steerY / Math.max(seen.count(), 1);
            double length = Math.sqrt(x * x + y * y);
            Velocity next = new Velocity(x / length, y / length);
            velocity.set(row, next);
            Position at = position.get(row);
            position.set(
                    row,
                    new Position(
                            Space.wrap(at.x + bird.speed * next.x, parameters.size),
                            Space.wrap(at.y + bird.speed * next.y, parameters.size)));
        };
    }

    public static Result measure(World world) {
        Query birds = world.query();
        Read<Velocity> velocity = birds.read(Velocity.class);
        return new Result(StrictMath.hypot(
                birds.parallelCollect(Collectors.averagingDouble(row -> velocity.get(row).x)),
                birds.parallelCollect(Collectors.averagingDouble(row -> velocity.get(row).y))));
    }
}
