package dev.heddle.examples.recipes;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts each entity's neighbours through a grid. */
final class Neighbours {
    static final float SIGHT = 10;

    record Position(float x, float y) {}

    record Crowd(int neighbours) {}

    record Cell(int x, int y) {
        static Cell of(Position place) {
            return new Cell((int) Math.floor(place.x() / SIGHT), (int) Math.floor(place.y() / SIGHT));
        }
    }

    record Seen(Entity entity, Position place) {}

    record Grid(Map<Cell, List<Seen>> cells) {}

    private Neighbours() {}

    static void addTo(App.Builder app) {
        app.addSystem(Stage.UPDATE, "index", Neighbours::index)
                .addSystem(Stage.UPDATE, "count", system -> count(system.after("index")));
    }

    static Runnable index(SystemSetup system) {
        WriteResource<Grid> grid = system.writeResource(Grid.class);
        Query all = system.query();
        Read<Position> position = all.read(Position.class);
        return () -> grid.set(new Grid(all.parallelCollect(Collectors.mapping(
                row -> new Seen(row.entity(), position.get(row)),
                Collectors.groupingBy(seen -> Cell.of(seen.place()))))));
    }

    static Runnable count(SystemSetup system) {
        ReadResource<Grid> grid = system.readResource(Grid.class);
        Query all = system.query();
        Read<Position> position = all.read(Position.class);
        Write<Crowd> crowd = all.write(Crowd.class);
        return () -> all.parallelForEach(row -> {
            Position here = position.get(row);
            Cell home = Cell.of(here);
            int found = 0;
            for (int near = 0; near < 9; near++) {
                Cell cell = new Cell(home.x() + near % 3 - 1, home.y() + near / 3 - 1);
                for (Seen other : grid.get().cells().getOrDefault(cell, List.of())) {
                    found += !other.entity().equals(row.entity()) && inSight(here, other.place()) ? 1 : 0;
                }
            }
            crowd.set(row, new Crowd(found));
        });
    }

    static boolean inSight(Position one, Position other) {
        float x = one.x() - other.x();
        float y = one.y() - other.y();
        return x * x + y * y <= SIGHT * SIGHT;
    }
}
