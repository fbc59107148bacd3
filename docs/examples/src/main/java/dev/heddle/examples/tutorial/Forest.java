package dev.heddle.examples.tutorial;

import dev.heddle.*;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.space.*;
import java.util.random.RandomGenerator;

record Forest(int size, double density) implements Plugin {
    record Cell(int x, int y) {}

    record Green() {}

    record Burning() {}

    record Damage(int burning, double burnt) {}

    @Override
    public void addTo(App.Builder app) {
        Grid<Cell> fires = Grid.of("fires", size, size, Cell.class, Cell::x, Cell::y, Cell::new)
                .where(query -> query.with(Burning.class));
        app.addPlugin(fires.indexedBefore(Stage.FIXED_UPDATE))
                .addSystem(Stage.STARTUP, "plant", this::plant)
                .addSystem(Stage.FIXED_UPDATE, "spread", system -> spread(system, fires));
    }

    Runnable plant(SystemSetup system) {
        World world = system.world();
        RandomGenerator random = system.random();
        return () -> {
            for (int cell = 0; cell < size * size; cell++) {
                if (random.nextDouble() < density) {
                    world.spawn(new Cell(cell % size, cell / size), cell % size == 0 ? new Burning() : new Green());
                }
            }
        };
    }

    static Runnable spread(SystemSetup system, Grid<Cell> grid) {
        Cells<Cell> fires = grid.simultaneous(system);
        Query burning = system.query().with(Burning.class);
        Query green = system.query().with(Green.class);
        Read<Cell> cell = green.read(Cell.class);
        return () -> {
            burning.forEach(row -> row.commands().remove(row.entity(), Burning.class));
            green.parallelForEach(row -> {
                if (fires.vonNeumann(cell.get(row), 1).count() > 0) {
                    row.commands().remove(row.entity(), Green.class);
                    row.commands().insert(row.entity(), new Burning());
                }
            });
        };
    }

    static Damage measure(World world) {
        double green = world.query().with(Green.class).count();
        return new Damage(world.query().with(Burning.class).count(), 1 - green / world.entityCount());
    }
}
