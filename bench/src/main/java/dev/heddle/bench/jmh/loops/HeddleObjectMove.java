package dev.heddle.bench.jmh.loops;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.loops.Movers.Position;
import dev.heddle.bench.jmh.loops.Movers.Velocity;
import java.time.Duration;

/** Heddle's loop over the same mutable objects as the peers have. */
@SuppressWarnings("NullAway.Init")
public class HeddleObjectMove extends MoveState {
    private App app;

    private static Runnable move(SystemSetup system) {
        Query movers = system.query();
        Write<Position> position = movers.write(Position.class);
        Read<Velocity> velocity = movers.read(Velocity.class);
        return () -> movers.forEach(row -> position.get(row).add(velocity.get(row)));
    }

    @Override
    void populate() {
        app = Worlds.heddle(HeddleObjectMove::move).build();
        // One at a time, so that the objects are allocated in the same order as the peers'.
        for (int index = 0; index < entities; index++) {
            app.world().spawn(new Position(), new Velocity());
        }
    }

    @Override
    void runFrame() {
        app.advance(Duration.ZERO);
    }

    @Override
    long countAt(float x, float y, float z) {
        return Worlds.count(app, Position.class, p -> p.isAt(x, y, z));
    }
}
