package dev.heddle.examples.arena;

import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Removed;
import dev.heddle.SystemSetup;
import dev.heddle.examples.arena.Arena.Position;
import dev.heddle.examples.arena.Protocol.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The system that encodes a tick, once for all clients. It knows no socket. */
final class Broadcast {
    private static final byte[] NOTHING = {};

    /** What one tick has to say. Nothing in it changes once it is made, so it can cross threads. */
    static final class News {
        /** The frame for clients that were admitted earlier. It is empty if nothing changed. */
        final byte[] changes;

        /** The frame for clients that this tick admits. It is empty if there are none. */
        final byte[] state;

        final List<Reply> replies;

        private News(byte[] changes, byte[] state, List<Reply> replies) {
            this.changes = changes;
            this.state = state;
            this.replies = replies;
        }
    }

    private Broadcast() {}

    static Runnable publish(SystemSetup system, Consumer<News> network) {
        Supplier<List<Place>> everyone = placesOf(system.query());
        Supplier<List<Place>> moved = placesOf(system.query().changed(Position.class));
        MessageReader<Removed<Position>> removals = system.removed(Position.class);
        MessageReader<Reply> newReplies = system.readMessages(Reply.class);
        return () -> {
            List<Place> places = moved.get();
            List<Entity> removed = new ArrayList<>();
            removals.forEach(removal -> removed.add(removal.entity()));
            List<Reply> replies = new ArrayList<>();
            newReplies.forEach(replies::add);

            boolean changed = !places.isEmpty() || !removed.isEmpty();
            boolean admits = replies.stream().anyMatch(Reply.Admit.class::isInstance);
            if (changed || !replies.isEmpty()) {
                network.accept(new News(
                        changed ? Protocol.players(Protocol.CHANGES, places, removed) : NOTHING,
                        admits ? Protocol.players(Protocol.STATE, everyone.get(), List.of()) : NOTHING,
                        replies));
            }
        };
    }

    private static Supplier<List<Place>> placesOf(Query players) {
        Read<Position> position = players.read(Position.class);
        return () -> {
            List<Place> places = new ArrayList<>();
            players.forEach(row -> places.add(new Place(row.entity(), position.get(row))));
            return places;
        };
    }
}
