package dev.heddle.bench.jmh;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.time.Duration;
import java.util.stream.Collectors;

/** A whole frame of an app whose one system is a row loop over two records. */
@SuppressWarnings("NullAway.Init")
public class HeddleMove extends MoveState {
    record Position(float x, float y, float z) {}

    record Velocity(float dx, float dy, float dz) {}

    private App app;

    @Override
    void populate() {
        OtherSystems.run();
        app = App.builder()
                .threads(1)
                .addSystem(Stage.UPDATE, "move", system -> {
                    Query movers = system.query();
                    Write<Position> position = movers.write(Position.class);
                    Read<Velocity> velocity = movers.read(Velocity.class);
                    return () -> movers.forEach(row -> {
                        Position p = position.get(row);
                        Velocity v = velocity.get(row);
                        position.set(row, new Position(p.x() + v.dx(), p.y() + v.dy(), p.z() + v.dz()));
                    });
                })
                .build();
        app.world().spawnBatch(entities, index -> new Position(0, 0, 0), index -> new Velocity(DX, DY, DZ));
    }

    @Override
    void runFrame() {
        app.advance(Duration.ZERO);
    }

    @Override
    long countAt(float x, float y, float z) {
        Query all = app.world().query();
        Read<Position> position = all.read(Position.class);
        Position expected = new Position(x, y, z);
        return all.parallelCollect(
                Collectors.filtering(row -> position.get(row).equals(expected), Collectors.counting()));
    }
}
