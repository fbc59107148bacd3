package dev.heddle.bench.replicate;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Row;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.replication.BadMessageException;
import dev.heddle.replication.Mirror;
import dev.heddle.replication.Receipt;
import dev.heddle.replication.Replication;
import dev.heddle.replication.View;
import dev.heddle.replication.Viewer;
import dev.heddle.space.Space;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;

/** Both ends of one client, and the check of its mirror. */
final class RemoteClient implements AutoCloseable {
    final Entity avatar;
    final App app = App.builder().threads(1).inboxCapacity(1).build();
    final Mirror mirror = new Mirror(Zone.COMPONENTS);
    private final Viewer viewer;

    // Of the latest tick.
    private byte[] message = {};
    boolean isSettled;

    RemoteClient(Replication replication, Entity avatar) {
        this.avatar = avatar;
        viewer = replication.connect(0, View.within(avatar, Zone.SIGHT, Zone.MARGIN), update -> {
            message = update.toBytes();
            isSettled = update.changes().isEmpty();
        });
    }

    /** Sends the latest message, and returns its length. */
    int send(LossyLink link) {
        byte[] sent = message;
        link.send(() -> {
            try {
                mirror.apply(app.world(), sent);
            } catch (BadMessageException refused) {
                throw new UncheckedIOException(refused);
            }
            Receipt receipt = mirror.receipt();
            link.send(() -> viewer.acknowledge(receipt));
        });
        return sent.length;
    }

    /** It must have all within its sight, may have those in the margin, and must have nothing else. */
    boolean equalsItsView(World server, Space<Zone.Position> space) {
        Zone.Position centre = requireNonNull(server.get(avatar, Zone.Position.class));
        Query all = server.query();
        Read<Zone.Position> position = all.read(Zone.Position.class);
        int matched = 0;
        for (Row row : all) {
            double distance = Math.sqrt(space.distanceSquared(centre, position.get(row)));
            Entity local = distance > Zone.SIGHT + Zone.MARGIN
                    ? null
                    : mirror.localOf(row.entity().bits()).orElse(null);
            Entity original = row.entity();
            if (local == null
                    ? distance <= Zone.SIGHT
                    : Stream.of(Zone.Position.class, Zone.Health.class, Zone.Look.class)
                            .anyMatch(type -> !Objects.equals(
                                    server.get(original, type), app.world().get(local, type)))) {
                return false;
            }
            matched += local == null ? 0 : 1;
        }
        return matched == app.world().entityCount();
    }

    @Override
    public void close() {
        app.close();
    }
}
