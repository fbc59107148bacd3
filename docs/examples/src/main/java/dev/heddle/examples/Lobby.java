package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.Inbox;
import dev.heddle.SendResult;
import dev.heddle.World;
import dev.heddle.app.App;
import java.util.concurrent.CompletableFuture;

/** Players who join from other threads. */
final class Lobby {
    record Joined(String name) {}

    record Player(String name) {}

    private Lobby() {}

    static void addTo(App.Builder app) {
        app.addObserver(Joined.class, "admit", system -> {
            Commands commands = system.commands();
            return joined -> commands.spawn(new Player(joined.name()));
        });
    }

    static void addNames(App.Builder app) {
        app.addNamedEvent("join", payload -> payload instanceof String name ? new Joined(name) : null);
    }

    static CompletableFuture<Integer> join(Inbox inbox, String name) {
        SendResult result = inbox.send(new Joined(name));
        if (result != SendResult.ACCEPTED) {
            return CompletableFuture.failedFuture(new IllegalStateException("Cannot join: " + result));
        }
        return inbox.call(World::entityCount); // Runs after the event, so the count includes this player.
    }
}
