package dev.heddle.examples;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.replication.BadMessageException;
import dev.heddle.replication.Mirror;
import dev.heddle.replication.Receipt;
import dev.heddle.replication.Replication;
import dev.heddle.replication.Schema;
import dev.heddle.replication.View;
import dev.heddle.replication.Viewer;
import dev.heddle.space.Space;
import java.util.function.Consumer;

/** Replication, from the schema to a client. */
final class Realm {
    record Position(float x, float y) {}

    record Health(int points) {}

    record Item(String name) {}

    record HeldBy(Entity holder) {}

    record BagOf(Entity owner) {}

    record InParty(Entity party) {}

    record Said(Entity speaker, String text) {}

    static final Schema SCHEMA = Schema.of(Position.class, Health.class, Item.class, HeldBy.class)
            .quantised(Position.class, 0.01)
            .withEvent(Said.class, Said::speaker);

    static Replication replication() {
        return Replication.builder(SCHEMA)
                .space(Space.plane("realm", Position.class, Position::x, Position::y))
                .every(3, Health.class)
                .goesWith(HeldBy.class, HeldBy::holder)
                .onlyFor(BagOf.class, BagOf::owner)
                .sharedWithin(InParty.class, InParty::party, Health.class)
                .build();
    }

    static Viewer admit(Replication replication, Entity player, Consumer<byte[]> socket) {
        return replication.connect(
                0, View.within(player, 50, 5).withBudget(1_200), update -> socket.accept(update.toBytes()));
    }

    static void receive(Mirror mirror, App client, byte[] message, Consumer<Receipt> toServer)
            throws BadMessageException {
        if (mirror.apply(client.world(), message)) {
            toServer.accept(mirror.receipt());
        }
    }

    private Realm() {}
}
