package dev.heddle.bench.jmh.snapshot;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.time.Timer;
import java.time.Duration;

/** A small game: every entity moves in each frame, and one in ten also has a timer that is ticked. */
record Drift(int entities) implements Plugin {
    static final Duration FRAME = Duration.ofMillis(16);

    enum Side {
        RED,
        BLUE
    }

    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {}

    record Unit(String name, Side side, int health) {}

    @Override
    public void addTo(App.Builder app) {
        app.snapshotRules(rules -> rules.declare(Unit.class))
                .addSystem(Stage.STARTUP, "populate", system -> {
                    World world = system.world();
                    return () -> populate(world);
                })
                .addSystem(Stage.UPDATE, "move", system -> {
                    Query moving = system.query();
                    Write<Position> position = moving.write(Position.class);
                    Read<Velocity> velocity = moving.read(Velocity.class);
                    return () -> moving.parallelForEach(row -> {
                        Position at = position.get(row);
                        Velocity by = velocity.get(row);
                        position.set(row, new Position(at.x() + by.dx(), at.y() + by.dy()));
                    });
                })
                .addSystem(Stage.UPDATE, "reload", system -> {
                    Query armed = system.query();
                    Write<Timer> timer = armed.write(Timer.class);
                    return () -> armed.forEach(row -> timer.get(row).tick(FRAME));
                });
    }

    private void populate(World world) {
        for (int index = 0; index < entities; index++) {
            Position position = new Position(index, -index);
            Velocity velocity = new Velocity(index % 7 + 1, index % 5);
            Unit unit = new Unit("scout", index % 3 == 0 ? Side.RED : Side.BLUE, index % 100);
            if (index % 10 == 0) {
                world.spawn(position, velocity, unit, Timer.repeating(Duration.ofMillis(index + 1)));
            } else {
                world.spawn(position, velocity, unit);
            }
        }
    }
}
