package dev.heddle.examples;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.AppExit;
import dev.heddle.Commands;
import dev.heddle.MessageReader;
import dev.heddle.Stage;
import dev.heddle.app.Plugin;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RoomsTest {
    @AutoClose("shutdown")
    private final ExecutorService pool = Executors.newFixedThreadPool(2);

    @Test
    void cancellingARoomClosesIt() throws Exception {
        CompletableFuture<Boolean> playing = new CompletableFuture<>();
        CompletableFuture<AppExit> exit = new CompletableFuture<>();
        Plugin game = app -> app.addSystem(Stage.LAST, "play", system -> {
            MessageReader<AppExit> exits = system.readMessages(AppExit.class);
            return () -> {
                playing.complete(true);
                exits.forEach(exit::complete);
            };
        });
        CompletableFuture<?> room = Rooms.open(game, pool);
        playing.get(60, SECONDS);

        room.cancel(false);

        assertThat(exit.get(60, SECONDS)).isEqualTo(new AppExit());
    }

    @Test
    void everyRoomPlaysToItsEndThoughOneFails() throws Exception {
        AtomicInteger finished = new AtomicInteger();
        Plugin game = app -> app.addSystem(Stage.UPDATE, "play", system -> {
            Commands commands = system.commands();
            AtomicInteger frames = new AtomicInteger();
            return () -> {
                if (frames.incrementAndGet() == 3) {
                    finished.incrementAndGet();
                    commands.closeApp();
                }
            };
        });
        Plugin faulty = app -> app.addSystem(Stage.UPDATE, "play", system -> () -> {
            throw new IllegalStateException("planted");
        });

        CompletableFuture<?> failing = Rooms.open(faulty, pool);
        List<CompletableFuture<?>> rooms = Stream.<CompletableFuture<?>>generate(() -> Rooms.open(game, pool))
                .limit(50)
                .toList();

        assertThatThrownBy(() -> failing.get(60, SECONDS)).hasRootCauseMessage("planted");
        for (CompletableFuture<?> room : rooms) {
            room.get(60, SECONDS);
        }
        assertThat(finished).hasValue(50);
    }
}
