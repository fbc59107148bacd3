package dev.heddle.bench.jmh.schedule;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.OtherSystems;
import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.annotations.Setup;

/** A whole frame of an app whose one system is a parallel row loop. */
@SuppressWarnings("NullAway.Init")
public class HeddleParallelLoop extends ParallelLoopState {
    private record Seed(long value) {}

    private record Total(long value) {}

    private App app;
    private List<Entity> entities;

    @Setup
    public void setUp() {
        OtherSystems.run();
        app = App.builder()
                .threads(threads)
                .addSystem(Stage.UPDATE, "compute", system -> {
                    Query query = system.query();
                    Read<Seed> seed = query.read(Seed.class);
                    Write<Total> total = query.write(Total.class);
                    return () -> query.parallelForEach(row -> total.set(
                            row,
                            new Total(
                                    total.get(row).value() + work(seed.get(row).value()))));
                })
                .build();
        entities = app.world().spawnBatch(ENTITIES, index -> new Seed(index), index -> new Total(0));
    }

    @Override
    void runFrame(long frame) {
        app.advance(Duration.ZERO);
    }

    @Override
    long[] finish() {
        app.close();
        return entities.stream()
                .mapToLong(entity ->
                        requireNonNull(app.world().get(entity, Total.class)).value())
                .toArray();
    }
}
