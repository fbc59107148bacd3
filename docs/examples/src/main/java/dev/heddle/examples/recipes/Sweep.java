package dev.heddle.examples.recipes;

import dev.heddle.Query;
import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import java.time.Duration;
import java.util.List;

/** Runs one small world for each value of a parameter. */
final class Sweep {
    record Mortality(double chance) {}

    record Animal() {}

    private Sweep() {}

    static List<Integer> survivors(List<Double> chances) {
        return chances.parallelStream().map(Sweep::survivorsAt).toList();
    }

    static int survivorsAt(double chance) {
        App.Builder builder = App.builder()
                .threads(1)
                .seed(42)
                .inboxCapacity(1)
                .addResource(new Mortality(chance))
                .addSystem(Stage.UPDATE, "die", Sweep::die);
        try (App app = builder.build()) {
            app.world().spawnBatch(1_000, n -> new Animal());
            for (int day = 0; day < 10; day++) {
                app.advance(Duration.ZERO);
            }
            return app.world().entityCount();
        }
    }

    private static Runnable die(SystemSetup system) {
        ReadResource<Mortality> mortality = system.readResource(Mortality.class);
        Query animals = system.query().with(Animal.class);
        return () -> animals.forEach(row -> {
            if (row.random().nextDouble() < mortality.get().chance()) {
                row.commands().despawn(row.entity());
            }
        });
    }
}
