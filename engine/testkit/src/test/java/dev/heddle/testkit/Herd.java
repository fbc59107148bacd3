package dev.heddle.testkit;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.World;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;

/** A correct app, in which tests plant faults. */
record Herd() implements Plugin {
    static final int SIZE = 200;

    record Position(int x) {}

    record Brand(int number) {}

    static final class Stomach {
        int grass;
    }

    static final class Barn {
        int hay;
    }

    /** The id that the animal with this place in the order of spawning has in every run. */
    static Entity animal(int index) {
        try (TestApp test = TestApp.start(app -> app.threads(1))) {
            return test.world().spawnBatch(SIZE, Position::new).get(index);
        }
    }

    @Override
    public void addTo(App.Builder app) {
        app.addResource(new Barn())
                .addSystem(Stage.STARTUP, "populate", system -> {
                    World world = system.world();
                    return () -> world.spawnBatch(SIZE, Position::new, Brand::new, index -> new Stomach());
                })
                .addSystem(Stage.FIXED_UPDATE, "roam", system -> {
                    Query animals = system.query();
                    Write<Position> position = animals.write(Position.class);
                    return () -> animals.parallelForEach(
                            row -> position.set(row, new Position(row.random().nextInt())));
                })
                .addSystem(Stage.FIXED_UPDATE, "graze", system -> {
                    Query animals = system.query();
                    Read<Position> position = animals.read(Position.class);
                    Write<Stomach> stomach = animals.write(Stomach.class);
                    return () -> animals.parallelForEach(
                            row -> stomach.get(row).grass += position.get(row).x() & 3);
                })
                .addSystem(Stage.FIXED_UPDATE, "harvest", system -> {
                    WriteResource<Barn> barn = system.writeResource(Barn.class);
                    return () -> barn.get().hay++;
                });
    }
}
