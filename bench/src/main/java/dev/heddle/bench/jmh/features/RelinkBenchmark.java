package dev.heddle.bench.jmh.features;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Unlinks one of a target's sources, and links it again. The same thousand take turns, from the middle of the list. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class RelinkBenchmark extends Defaults {
    private static final int MOVING = 1_000;

    record Targets(Entity entity) {}

    @Param({"1000", "1000000"})
    public int sources;

    private App app;
    private Targets link;
    private List<Entity> moving;
    private int next;

    @Setup
    public void setUp() {
        app = App.builder()
                .threads(1)
                .addRelation(Targets.class, OnDeadTarget.UNLINK)
                .build();
        link = new Targets(app.world().spawn());
        moving =
                app.world().spawnBatch(sources, number -> link).subList((sources - MOVING) / 2, (sources + MOVING) / 2);
    }

    @Benchmark
    public void relink() {
        next = (next + 337) % MOVING;
        app.world().remove(moving.get(next), Targets.class);
        app.world().insert(moving.get(next), link);
    }

    @TearDown
    public void checkAnswer() {
        List<Entity> linked = app.world().sources(Targets.class).of(link.entity());
        if (linked.size() != sources || !linked.get(sources - 1).equals(moving.get(next))) {
            throw new AssertionError("The latest link is not the last of " + sources + ".");
        }
        app.close();
    }
}
