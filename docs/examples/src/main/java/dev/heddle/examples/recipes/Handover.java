package dev.heddle.examples.recipes;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Inbox;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.snapshot.EntityGroups;
import java.util.List;

/**
 * Hands entities from one zone to another, so that neither a full inbox nor a crash of either loses or doubles them.
 * Each zone sends only what its last checkpoint holds, and sends it again until the other has answered.
 */
final class Handover {
    /** A group that has left this zone, and that the other may not have yet. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Parcel(byte[] group) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Offer(Entity parcel, byte[] group) {}

    /** An answer that has yet to be sent, and then the event that carries it. */
    record Receipt(Entity parcel) {}

    private Handover() {}

    static void addTo(App.Builder app) {
        app.snapshotRules(rules -> rules.declare(Parcel.class));
        app.addObserver(Offer.class, "arrive", system -> {
            World world = system.world();
            return offer -> {
                EntityGroups.put(world, offer.group(), outside -> null);
                world.spawn(new Receipt(offer.parcel()));
            };
        });
        app.addObserver(Receipt.class, "delivered", system -> {
            Commands commands = system.commands();
            return receipt -> commands.despawn(receipt.parcel());
        });
    }

    static void leave(World world, String zone, Entity player) {
        byte[] group = EntityGroups.copy(world, zone, List.of(player));
        world.despawn(player);
        world.spawn(new Parcel(group));
    }

    /** Call it between frames, and only while the latest checkpoint holds this very world. */
    static void sendAfterCheckpoint(World world, Inbox otherZone) {
        // Answers go first, or offers could fill both inboxes for ever.
        Query receipts = world.query();
        Read<Receipt> receipt = receipts.read(Receipt.class);
        receipts.forEach(row -> {
            otherZone.send(receipt.get(row));
            // If it is lost, the offer comes again and is answered again.
            world.despawn(row.entity());
        });
        Query parcels = world.query();
        Read<Parcel> parcel = parcels.read(Parcel.class);
        parcels.forEach(
                row -> otherZone.send(new Offer(row.entity(), parcel.get(row).group())));
    }
}
