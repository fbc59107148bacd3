package dev.heddle.bench.jmh.loops;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Position;
import dev.heddle.bench.jmh.Velocity;
import java.time.Duration;

/** A whole frame of an app whose one system is a row loop over two records. */
@SuppressWarnings("NullAway.Init")
public class HeddleMove extends MoveState {
    App app;

    Runnable loop(Query movers, Write<Position> position, Read<Velocity> velocity) {
        return () -> movers.forEach(row -> {
            Position p = position.get(row);
            Velocity v = velocity.get(row);
            position.set(row, new Position(p.x() + v.dx(), p.y() + v.dy(), p.z() + v.dz()));
        });
    }

    App.Builder builder() {
        return Worlds.heddle(system -> {
            Query movers = system.query();
            return loop(movers, movers.write(Position.class), movers.read(Velocity.class));
        });
    }

    @Override
    void populate() {
        app = builder().build();
        app.world().spawnBatch(entities, index -> new Position(0, 0, 0), index -> new Velocity(DX, DY, DZ));
    }

    @Override
    void runFrame() {
        app.advance(Duration.ZERO);
    }

    @Override
    long countAt(float x, float y, float z) {
        return Worlds.count(app, Position.class, new Position(x, y, z)::equals);
    }
}
