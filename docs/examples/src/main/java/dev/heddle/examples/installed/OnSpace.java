package dev.heddle.examples.installed;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.space.Nearby;
import dev.heddle.space.Space;

/** Prints how many neighbours an entity has. */
public final class OnSpace {
    record Position(float x, float y) {}

    private OnSpace() {}

    public static void main(String[] args) {
        Space<Position> space = Space.plane("field", Position.class, Position::x, Position::y);
        App.Builder builder = App.builder()
                .addPlugin(space.indexedBefore(Stage.UPDATE))
                .addSystem(Stage.UPDATE, "count", system -> {
                    Nearby<Position> nearby = space.simultaneous(system);
                    return () -> System.out.println(
                            nearby.within(new Position(0, 0), 2.5).count());
                });
        try (App app = builder.build()) {
            app.world().spawnBatch(10, i -> new Position(i, 0));
            app.update();
        }
    }
}
