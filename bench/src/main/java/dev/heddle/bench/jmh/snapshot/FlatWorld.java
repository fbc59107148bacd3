package dev.heddle.bench.jmh.snapshot;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Position;
import dev.heddle.bench.jmh.Velocity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Builds worlds of entities with a position and a velocity, and reads them back. */
final class FlatWorld {
    private static final int FLOATS = 6;

    /** A world's bytes in plain arrays, in the order of its rows. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared by equals.
    record Columns(long[] ids, float[][] floats) {
        Columns copy() {
            float[][] copies = new float[floats.length][];
            Arrays.setAll(copies, column -> Arrays.copyOf(floats[column], ids.length));
            return new Columns(Arrays.copyOf(ids, ids.length), copies);
        }

        void requireSameAs(Columns expected) {
            if (!Arrays.equals(ids, expected.ids) || !Arrays.deepEquals(floats, expected.floats)) {
                throw new AssertionError("The copy's ids or fields differ from the original's.");
            }
        }
    }

    private FlatWorld() {}

    static App empty() {
        return App.builder().threads(1).build();
    }

    /** Once churned, every id has been freed in a random order and used again, so that no row is near its id. */
    static App of(int entities, boolean churned) {
        App app = empty();
        World world = app.world();
        List<Entity> first = spawn(world, entities);
        if (churned) {
            List<Entity> shuffled = new ArrayList<>(first);
            Collections.shuffle(shuffled, new Random(1));
            shuffled.forEach(world::despawn);
            for (int index = 0; index < entities; index++) {
                world.spawn(positionAt(index), velocityAt(index));
            }
        }
        return app;
    }

    private static List<Entity> spawn(World world, int entities) {
        return world.spawnBatch(entities, FlatWorld::positionAt, FlatWorld::velocityAt);
    }

    private static Position positionAt(int index) {
        return new Position(index, index + 1f, index + 2f);
    }

    private static Velocity velocityAt(int index) {
        return new Velocity(-index, -index - 1f, -index - 2f);
    }

    /** Velocities are looked up by id, so that a wrong index of ids shows too. */
    static Columns read(App app) {
        World world = app.world();
        Columns columns = new Columns(new long[world.entityCount()], new float[FLOATS][world.entityCount()]);
        Query all = world.query();
        Read<Position> position = all.read(Position.class);
        int index = 0;
        for (Row row : all) {
            Position at = position.get(row);
            Velocity by = world.get(row.entity(), Velocity.class);
            if (by == null) {
                throw new AssertionError(row.entity() + " has a row, but cannot be looked up.");
            }
            float[] fields = {at.x(), at.y(), at.z(), by.dx(), by.dy(), by.dz()};
            for (int column = 0; column < FLOATS; column++) {
                columns.floats[column][index] = fields[column];
            }
            columns.ids[index++] = row.entity().bits();
        }
        return columns;
    }
}
