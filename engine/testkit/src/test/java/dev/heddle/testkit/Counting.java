package dev.heddle.testkit;

import dev.heddle.Stage;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import java.util.List;

/** A set-up function whose systems count how often their stages run. */
record Counting(int threads) implements Plugin {
    static final class Runs {
        private final int[] counts = new int[STAGES.size()];
    }

    private static final List<Stage> STAGES = List.of(Stage.STARTUP, Stage.FIRST, Stage.FIXED_UPDATE, Stage.UPDATE);

    static int runsOf(Stage stage, TestApp test) {
        return test.world().resource(Runs.class).counts[STAGES.indexOf(stage)];
    }

    @Override
    public void addTo(App.Builder app) {
        app.threads(threads).addResource(new Runs());
        for (Stage stage : STAGES) {
            app.addSystem(stage, "count " + stage, system -> {
                WriteResource<Runs> runs = system.writeResource(Runs.class);
                return () -> runs.get().counts[STAGES.indexOf(stage)]++;
            });
        }
    }
}
