package dev.heddle.examples;

import dev.heddle.ReadResource;
import dev.heddle.Stage;
import dev.heddle.app.App;

/** Ordering and conditions. */
final class Scheduling {
    record Siege() {}

    private Scheduling() {}

    static void addTo(App.Builder app) {
        app.addSystem(Stage.UPDATE, "census", system -> Queries.census(system.after("damage")));
        app.addSystem(Stage.UPDATE, "poison", system -> {
            system.inSet("damage").runIf(condition -> {
                ReadResource<Siege> siege = condition.readResource(Siege.class);
                return () -> siege.find().isPresent();
            });
            return Queries.poison(system);
        });
    }
}
