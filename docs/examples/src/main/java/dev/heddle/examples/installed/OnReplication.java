package dev.heddle.examples.installed;

import dev.heddle.app.App;
import dev.heddle.replication.Mirror;
import dev.heddle.replication.Replication;
import dev.heddle.replication.Schema;
import dev.heddle.replication.View;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Prints how many entities a client has been told of. */
public final class OnReplication {
    record Health(int points) {}

    private OnReplication() {}

    public static void main(String[] args) throws IOException {
        Schema schema = Schema.of(Health.class);
        Replication replication = Replication.builder(schema).build();
        CompletableFuture<byte[]> message = new CompletableFuture<>();
        try (App server = App.builder().addPlugin(replication).build();
                App client = App.builder().build()) {
            server.world().spawnBatch(3, Health::new);
            replication.connect(0, View.everything(null), update -> message.complete(update.toBytes()));
            server.update();
            new Mirror(schema).apply(client.world(), message.join());
            System.out.println(client.world().entityCount());
        }
    }
}
