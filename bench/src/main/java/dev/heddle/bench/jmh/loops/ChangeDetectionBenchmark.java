package dev.heddle.bench.jmh.loops;

import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.jmh.Position;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One frame of a system that sums a field over 1,000,000 entities, none of which changes: all of them, or the changed.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class ChangeDetectionBenchmark extends Defaults {
    private static final int ENTITIES = 1_000_000;

    @Param({"all", "changed"})
    public String rows;

    private App app;
    private long frames;
    private long sum;

    @Setup
    public void setUp() {
        OtherSystems.run();
        app = App.builder()
                .threads(1)
                .addSystem(Stage.UPDATE, "sum", system -> {
                    Query query =
                            rows.equals("all") ? system.query() : system.query().changed(Position.class);
                    Read<Position> position = query.read(Position.class);
                    return () ->
                            query.forEach(row -> sum += (long) position.get(row).x());
                })
                .build();
        app.world().spawnBatch(ENTITIES, index -> new Position(1, 0, 0));
    }

    @Benchmark
    public void frame() {
        frames++;
        app.advance(Duration.ZERO);
    }

    @TearDown
    public void checkAnswer() {
        long expected = rows.equals("all") ? frames * ENTITIES : ENTITIES;
        if (sum != expected) {
            throw new AssertionError("The sum is " + sum + ", not " + expected);
        }
    }
}
