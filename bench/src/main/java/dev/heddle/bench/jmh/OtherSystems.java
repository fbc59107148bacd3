package dev.heddle.bench.jmh;

import static java.util.Objects.requireNonNull;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;

/**
 * Runs an unrelated app until it is compiled. The JIT compiler has then seen many bodies, types and changes in Heddle's
 * shared code, and the benchmark's own types used in every way, as it would have in a real program.
 */
public final class OtherSystems {
    private record Health(int points) {}

    private record Heading(double angle) {}

    private record Follows(Entity leader) {}

    private record Stunned(int frames) {}

    private record Spark(float heat) {}

    private static final class Odometer {
        float total;
    }

    private static final int FRAMES = 300;
    private static final int ENTITIES = 2_000;
    private static final int CHURN = 30;

    private static final Entity NOBODY = Entity.fromBits(0);

    private OtherSystems() {}

    public static void run() {
        try (App app = App.builder()
                .addSystem(Stage.UPDATE, "heal", OtherSystems::heal)
                .addSystem(Stage.UPDATE, "turn", OtherSystems::turn)
                .addSystem(Stage.UPDATE, "measure", OtherSystems::measure)
                .addSystem(Stage.UPDATE, "follow", OtherSystems::follow)
                .addSystem(Stage.UPDATE, "nudge", OtherSystems::nudge)
                .addSystem(Stage.UPDATE, "stun", OtherSystems::stun)
                .addSystem(Stage.UPDATE, "sparkle", OtherSystems::sparkle)
                .addObserver(Spark.class, "fade", system -> spark -> {})
                .build()) {
            Entity leader = app.world().spawn(new Position(1, 1, 1));
            for (int index = 0; index < ENTITIES; index++) {
                app.world()
                        .spawn(
                                new Position(0, 0, 0),
                                new Velocity(1, 0, 0),
                                new Health(0),
                                new Heading(0),
                                new Odometer(),
                                new Follows(index % 2 == 0 ? leader : NOBODY));
            }
            for (int frame = 0; frame < FRAMES; frame++) {
                app.update();
            }
        }
    }

    private static Runnable heal(SystemSetup system) {
        Query query = system.query();
        Write<Health> health = query.write(Health.class);
        return () ->
                query.forEach(row -> health.set(row, new Health(health.get(row).points() + 1)));
    }

    private static Runnable turn(SystemSetup system) {
        Query query = system.query();
        Write<Heading> heading = query.write(Heading.class);
        return () -> query.parallelForEach(
                row -> heading.set(row, new Heading(row.random().nextDouble())));
    }

    private static Runnable measure(SystemSetup system) {
        Query query = system.query();
        Write<Odometer> odometer = query.write(Odometer.class);
        Read<Velocity> velocity = query.read(Velocity.class);
        return () -> {
            for (Row row : query) {
                odometer.get(row).total += velocity.get(row).dx();
            }
        };
    }

    private static Runnable follow(SystemSetup system) {
        Query followers = system.query();
        Read<Follows> follows = followers.read(Follows.class);
        Write<Velocity> velocity = followers.write(Velocity.class);
        Query places = system.query();
        Read<Position> position = places.read(Position.class);
        return () -> followers.forEach(row -> {
            Row leader = places.get(follows.get(row).leader());
            if (leader != null) {
                Position goal = position.get(leader);
                velocity.set(row, new Velocity(goal.x(), goal.y(), goal.z()));
            }
        });
    }

    private static Runnable nudge(SystemSetup system) {
        Query query = system.world().query();
        Write<Position> position = query.write(Position.class);
        return () -> query.forEach(row ->
                position.set(row, new Position(position.get(row).x() + 1, 0, 0)));
    }

    private static Runnable stun(SystemSetup system) {
        Query query = system.query().changed(Heading.class);
        Read<Stunned> stunned = query.readOptional(Stunned.class);
        return () -> query.forEach(row -> {
            if (stunned.has(row)) {
                row.commands().remove(row.entity(), Stunned.class);
            } else if (row.random().nextInt(CHURN) == 0) {
                row.commands().insert(row.entity(), new Stunned(1));
            }
        });
    }

    private static Runnable sparkle(SystemSetup system) {
        World world = system.world();
        Commands commands = system.commands();
        Query sparks = world.query().with(Spark.class);
        return () -> {
            for (Row row : sparks) {
                world.trigger(requireNonNull(
                        world.get(requireNonNull(sparks.get(row.entity())).entity(), Spark.class)));
                world.despawn(row.entity());
            }
            world.spawnBatch(CHURN, Spark::new, index -> new Odometer()).forEach(commands::despawn);
            for (int index = 0; index < CHURN; index++) {
                commands.spawn(new Spark(index), new Health(index));
            }
        };
    }
}
