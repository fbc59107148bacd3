package dev.heddle.bench.jmh.snapshot;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.jmh.snapshot.FlatWorld.Columns;
import dev.heddle.snapshot.Snapshot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Takes or restores a snapshot of entities with a three-float position and velocity, against {@code Arrays.copyOf} of
 * their six columns and their ids. An operation is one whole copy. Each side keeps its latest copy alive, and a few
 * copies of 32 MB fit the heap many times over.
 */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class SnapshotBenchmark extends Defaults {
    @State(Scope.Thread)
    public static class Original {
        @Param("1000000")
        int entities;

        @Param({"false", "true"})
        boolean churned;

        App app;
        Columns columns;

        @Setup
        public void build() {
            OtherSystems.run();
            app = FlatWorld.of(entities, churned);
            columns = FlatWorld.read(app);
        }
    }

    @State(Scope.Thread)
    public static class Taking {
        Snapshot latest;

        @TearDown
        public void check(Original original) {
            try (App other = FlatWorld.empty()) {
                latest.restoreInto(other);
                FlatWorld.read(other).requireSameAs(original.columns);
            }
        }
    }

    @State(Scope.Thread)
    public static class Restoring {
        Snapshot snapshot;
        App target;

        /** The target starts empty, so that a restore that did nothing fails the check. */
        @Setup
        public void take(Original original) {
            snapshot = Snapshot.take(original.app);
            target = FlatWorld.empty();
        }

        @TearDown
        public void check(Original original) {
            FlatWorld.read(target).requireSameAs(original.columns);
        }
    }

    @State(Scope.Thread)
    public static class Copying {
        Columns latest;

        @TearDown
        public void check(Original original) {
            latest.requireSameAs(original.columns);
        }
    }

    @Benchmark
    public void take(Original original, Taking state) {
        state.latest = Snapshot.take(original.app);
    }

    @Benchmark
    public void restore(Restoring state) {
        state.snapshot.restoreInto(state.target);
    }

    @Benchmark
    public void arrays(Original original, Copying state) {
        state.latest = original.columns.copy();
    }
}
