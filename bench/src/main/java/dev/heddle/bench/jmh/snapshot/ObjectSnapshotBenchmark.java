package dev.heddle.bench.jmh.snapshot;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.snapshot.Snapshot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Takes a snapshot of 20,000 entities that each have objects of their own. An operation is one whole copy. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class ObjectSnapshotBenchmark extends Defaults {
    private static final int ENTITIES = 20_000;

    @Param
    ObjectWorld kind;

    private App app;
    private Snapshot latest;

    @Setup
    public void build() {
        app = kind.of(ENTITIES);
    }

    @Benchmark
    public void take() {
        latest = Snapshot.take(app);
    }

    @TearDown
    public void check() {
        try (App other = ObjectWorld.empty()) {
            latest.restoreInto(other);
            if (Snapshot.checksum(other.world()) != Snapshot.checksum(app.world())) {
                throw new AssertionError("The restored world differs from the original.");
            }
        }
    }
}
