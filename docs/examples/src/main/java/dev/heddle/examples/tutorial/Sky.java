package dev.heddle.examples.tutorial;

import dev.heddle.*;
import dev.heddle.app.App;
import dev.heddle.time.Time;

class Sky {
    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {}

    record Fuel(float seconds) {}

    static void addTo(App.Builder app) {
        app.addSystem(Stage.FIXED_UPDATE, "pull", Sky::pull)
                .addSystem(Stage.FIXED_UPDATE, "move", system -> move(system.after("pull")))
                .addSystem(Stage.FIXED_UPDATE, "burn", Sky::burn);
    }

    // Each comet falls towards a row of 50 stars.
    static Runnable pull(SystemSetup system) {
        Query comets = system.query();
        Read<Position> position = comets.read(Position.class);
        Write<Velocity> velocity = comets.write(Velocity.class);
        return () -> comets.forEach(row -> {
            Position p = position.get(row);
            float dx = velocity.get(row).dx();
            float dy = velocity.get(row).dy();
            for (int star = 0; star < 50; star++) {
                float x = 10 * star - p.x();
                float weight = 1 / (1 + x * x + p.y() * p.y());
                dx += x * weight;
                dy -= p.y() * weight;
            }
            velocity.set(row, new Velocity(dx, dy));
        });
    }

    static Runnable move(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Query comets = system.query();
        Write<Position> position = comets.write(Position.class);
        Read<Velocity> velocity = comets.read(Velocity.class);
        return () -> {
            float dt = time.get().deltaSeconds();
            comets.parallelForEach(row -> {
                Position p = position.get(row);
                Velocity v = velocity.get(row);
                position.set(row, new Position(p.x() + v.dx() * dt, p.y() + v.dy() * dt));
            });
        };
    }

    static Runnable burn(SystemSetup system) {
        ReadResource<Time> time = system.readResource(Time.class);
        Query comets = system.query();
        Write<Fuel> fuel = comets.write(Fuel.class);
        return () -> {
            float dt = time.get().deltaSeconds();
            comets.parallelForEach(row -> {
                fuel.set(row, new Fuel(fuel.get(row).seconds() - dt));
                if (fuel.get(row).seconds() <= 0) {
                    row.commands().despawn(row.entity());
                }
            });
        };
    }
}
