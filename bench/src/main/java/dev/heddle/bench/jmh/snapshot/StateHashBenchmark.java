package dev.heddle.bench.jmh.snapshot;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.snapshot.Snapshot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Hashes a snapshot of the world of {@link ChecksumBenchmark}. An operation is one hash of all of it. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class StateHashBenchmark extends Defaults {
    private static final int ENTITIES = 10_000;

    private Snapshot snapshot;

    @Setup
    public void build() {
        try (App app = FlatWorld.of(ENTITIES, /* churned= */ false)) {
            snapshot = Snapshot.take(app);
        }
    }

    @Benchmark
    public long stateHash() {
        return snapshot.stateHash();
    }

    @TearDown
    public void check() {
        try (App copy = FlatWorld.empty();
                App smaller = FlatWorld.of(ENTITIES - 1, /* churned= */ false)) {
            snapshot.restoreInto(copy);
            if (Snapshot.take(copy).stateHash() != stateHash()
                    || Snapshot.take(smaller).stateHash() == stateHash()) {
                throw new AssertionError("The hash does not tell a copy from another world.");
            }
        }
    }
}
