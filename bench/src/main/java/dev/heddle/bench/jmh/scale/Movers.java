package dev.heddle.bench.jmh.scale;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.ServerLoop;
import dev.heddle.bench.jmh.Position;
import dev.heddle.bench.jmh.Velocity;
import java.time.Duration;
import java.util.List;

/** The smallest realistic app: entities with a position and a velocity, and a system that moves them. */
public final class Movers {
    /** The size of one entity's fields. */
    public static final int FIELD_BYTES = 6 * Float.BYTES;

    private final App app;
    private int frames;

    public Movers(App.Builder builder) {
        app = builder.addSystem(Stage.UPDATE, "move", Movers::move).build();
    }

    private static Runnable move(SystemSetup system) {
        Query all = system.query();
        Write<Position> place = all.write(Position.class);
        Read<Velocity> speed = all.read(Velocity.class);
        return () -> all.forEach(row -> {
            Position from = place.get(row);
            Velocity by = speed.get(row);
            place.set(row, new Position(from.x() + by.dx(), from.y() + by.dy(), from.z() + by.dz()));
        });
    }

    public void spawnOneByOne(int count) {
        World world = app.world();
        for (int index = 0; index < count; index++) {
            world.spawn(new Position(0, 0, 0), new Velocity(1, 1, 1));
        }
    }

    public List<Entity> spawnBatch(int count) {
        return app.world().spawnBatch(count, index -> new Position(0, 0, 0), index -> new Velocity(1, 1, 1));
    }

    void despawn(List<Entity> entities) {
        World world = app.world();
        for (Entity entity : entities) {
            world.despawn(entity);
        }
    }

    public void frame() {
        frames++;
        app.advance(Duration.ZERO);
    }

    ServerLoop loop(Duration period) {
        return ServerLoop.of(app, period).afterEachFrame(() -> frames++);
    }

    int frames() {
        return frames;
    }

    void close() {
        app.close();
    }

    /** Throws unless there are so many entities, and each has moved once a frame. */
    public void check(int expected) {
        Query all = app.world().query();
        Read<Position> place = all.read(Position.class);
        Position goal = new Position(frames, frames, frames);
        int arrived = 0;
        for (Row row : all) {
            arrived += place.get(row).equals(goal) ? 1 : 0;
        }
        int alive = app.world().entityCount();
        if (alive != expected || arrived != expected) {
            throw new AssertionError(
                    alive + " entities are alive and " + arrived + " are at " + goal + ", not " + expected);
        }
    }
}
