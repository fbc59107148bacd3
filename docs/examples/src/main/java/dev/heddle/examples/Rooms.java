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
        return ServerLoop.of(room, tick).startOn(pool).whenComplete((unused, failure) -> room.close());
    }
}
