package dev.heddle.edges;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** A whole program, for running in a class loader that should then go away. */
public final class Guest implements Callable<Integer> {
    @Override
    public Integer call() {
        App.Builder builder = App.builder().threads(2).alwaysParallel().addSystem(Stage.UPDATE, "count", system -> {
            Query query = system.query().changed(Twin.class);
            Write<Twin> twin = query.write(Twin.class);
            return () -> query.parallelForEach(
                    row -> twin.set(row, new Twin(twin.get(row).value() + 1)));
        });
        try (App app = builder.build()) {
            Entity last =
                    app.world().spawnBatch(1_000, Twin::new, index -> "text").get(999);
            app.update();
            CompletableFuture<Integer> value =
                    app.inbox().call(world -> world.get(last, Twin.class).value());
            app.update();
            Snapshot.checksum(app.world());
            return value.join();
        }
    }
}
