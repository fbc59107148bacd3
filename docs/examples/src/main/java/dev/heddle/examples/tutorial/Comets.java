package dev.heddle.examples.tutorial;

import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import java.time.Duration;

public class Comets {
    static App create(int threads) {
        App app = App.builder()
                .threads(threads)
                .fixedStep(Duration.ofMillis(20))
                .addPlugin(Sky::addTo)
                .build();
        app.world()
                .spawnBatch(
                        50_000,
                        n -> new Sky.Position(n % 500, 10 + n / 500f),
                        n -> new Sky.Velocity(1, 0),
                        n -> new Sky.Fuel(n % 100 + 0.5f));
        return app;
    }

    static void run(App app, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            app.advance(Duration.ofMillis(20));
        }
    }

    public static void main(String[] args) {
        for (int threads : new int[] {1, 2}) {
            try (App app = create(threads)) {
                run(app, 100);
                System.out.printf(
                        "%d comets, checksum %x%n", app.world().entityCount(), Snapshot.checksum(app.world()));
            }
        }
    }
}
