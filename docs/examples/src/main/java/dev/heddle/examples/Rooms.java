package dev.heddle.examples;

import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.app.ServerLoop;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Many small games on one pool. */
final class Rooms {
    private Rooms() {}

    static CompletableFuture<?> open(Plugin game, Executor pool) {
        Duration tick = Duration.ofMillis(20);
        App room = App.builder()
                .threads(1)
                .inboxCapacity(64)
                .fixedStep(tick)
                .addPlugin(game)
                .build();
        CompletableFuture<?> ended = ServerLoop.of(room, tick).startOn(pool);
        var unused = ended.whenComplete((result, failure) -> room.close());
        return ended; // Cancelling it closes the room too.
    }
}
