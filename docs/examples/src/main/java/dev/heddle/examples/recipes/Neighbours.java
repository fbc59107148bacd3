package dev.heddle.examples.recipes;

import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.space.Nearby;
import dev.heddle.space.Space;

/** Counts each entity's neighbours. */
final class Neighbours {
    static final double SIGHT = 10;

    record Position(float x, float y) {}

    record Crowd(int neighbours) {}

    private static final Space<Position> SPACE = Space.plane("zone", Position.class, Position::x, Position::y);

    static void addTo(App.Builder app) {
        app.addPlugin(SPACE.indexedBefore(Stage.UPDATE)).addSystem(Stage.UPDATE, "count", Neighbours::count);
    }

    static Runnable count(SystemSetup system) {
        Nearby<Position> nearby = SPACE.simultaneous(system);
        Query all = system.query().with(Position.class);
        Write<Crowd> crowd = all.write(Crowd.class);
        return () -> all.parallelForEach(row ->
                crowd.set(row, new Crowd(nearby.within(row.entity(), SIGHT).count())));
    }

    private Neighbours() {}
}
