package dev.heddle.concurrency;

import dev.heddle.Stage;
import dev.heddle.app.App;
import java.time.Duration;

/** A started app that counts the runs of its last stage: one for each frame, and one for closing. */
final class CountingApp {
    final App app = App.builder()
            .threads(1)
            .inboxCapacity(1)
            .addSystem(Stage.LAST, "count", system -> () -> this.runs++)
            .build();

    /** Plain, so that it is right only if the app orders its drivers. */
    int runs;

    CountingApp() {
        app.start();
    }

    String drive() {
        return drive(app);
    }

    /** Tries to drive a frame, and says what came of it. Any failure but a refusal is thrown. */
    static String drive(App app) {
        try {
            app.advance(Duration.ZERO);
            return "ran";
        } catch (IllegalStateException thrown) {
            String message = String.valueOf(thrown.getMessage());
            if (message.contains("already being driven") || message.contains("is closed")) {
                return "refused";
            }
            throw thrown;
        }
    }
}
