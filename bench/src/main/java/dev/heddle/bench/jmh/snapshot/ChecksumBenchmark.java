package dev.heddle.bench.jmh.snapshot;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.snapshot.Snapshot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Hashes 10,000 entities with a three-float position and velocity. An operation is one hash of them all. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class ChecksumBenchmark extends Defaults {
    private static final int ENTITIES = 10_000;

    private App app;

    @Setup
    public void build() {
        app = FlatWorld.of(ENTITIES, /* churned= */ false);
    }

    @Benchmark
    public long checksum() {
        return Snapshot.checksum(app.world());
    }

    @TearDown
    public void check() {
        try (App copy = FlatWorld.empty();
                App smaller = FlatWorld.of(ENTITIES - 1, /* churned= */ false)) {
            Snapshot.take(app).restoreInto(copy);
            if (Snapshot.checksum(copy.world()) != checksum() || Snapshot.checksum(smaller.world()) == checksum()) {
                throw new AssertionError("The checksum does not tell a copy from another world.");
            }
        }
    }
}
