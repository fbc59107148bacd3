package dev.heddle.space;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the tests of spaces share. */
final class Fixtures {
    record At(double x, double y, double z) {}

    record Cell(int x, int y) {}

    record Tag(int number) {}

    static final Space<At> PLANE = Space.plane("plane", At.class, At::x, At::y);
    static final Space<At> VOLUME = Space.volume("volume", At.class, At::x, At::y, At::z);

    private Fixtures() {}

    static Grid<Cell> grid(int width, int height) {
        return Grid.of("grid", width, height, Cell.class, Cell::x, Cell::y, Cell::new);
    }

    static App app(int threads, Plugin parts) {
        return App.builder().threads(threads).alwaysParallel().addPlugin(parts).build();
    }

    static <T> Map<Entity, T> all(World world, Class<T> type) {
        Map<Entity, T> all = new LinkedHashMap<>();
        Query query = world.query();
        Read<T> read = query.read(type);
        query.forEach(row -> all.put(row.entity(), read.get(row)));
        return all;
    }
}
