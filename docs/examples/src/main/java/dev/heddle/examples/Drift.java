package dev.heddle.examples;

import dev.heddle.*;
import dev.heddle.app.App;

public class Drift {
    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {}

    // Runs once, to declare its access. The body that it returns runs every frame, on all cores.
    static Runnable move(SystemSetup system) {
        Query movers = system.query();
        Write<Position> position = movers.write(Position.class);
        Read<Velocity> velocity = movers.read(Velocity.class);
        return () -> movers.parallelForEach(row -> {
            Position p = position.get(row);
            Velocity v = velocity.get(row);
            position.set(row, new Position(p.x() + v.dx(), p.y() + v.dy()));
        });
    }

    public static void main(String[] args) {
        App.Builder builder = App.builder().addSystem(Stage.UPDATE, "move", Drift::move);
        try (App app = builder.build()) {
            Entity scout = app.world().spawn(new Position(0, 0), new Velocity(1, 2));
            app.update();
            System.out.println(app.world().get(scout, Position.class)); // Position[x=1.0, y=2.0]
        }
    }
}
