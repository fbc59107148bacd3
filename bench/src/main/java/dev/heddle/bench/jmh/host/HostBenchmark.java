package dev.heddle.bench.jmh.host;

import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.host.transform.SyncMode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One frame of a mirrored scene, with one step in which a system moves some of the nodes. The baseline writes every
 * node in a plain row loop. The host's own write is three stores, so the figures are Heddle's share alone.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the setup method.
public class HostBenchmark extends Defaults {
    /** How transforms reach the nodes. */
    public enum Sync {
        ONE_WAY,
        TWO_WAY,
        WRITE_ALL
    }

    @Param({"10000", "100"})
    int nodes;

    @Param({"100", "0"})
    int moving;

    @Param
    Sync sync;

    private HostedApp app;

    @Setup
    public void build() {
        OtherSystems.run();
        app = new HostedApp(
                nodes,
                moving,
                switch (sync) {
                    case ONE_WAY -> SyncMode.ONE_WAY;
                    case TWO_WAY -> SyncMode.TWO_WAY;
                    case WRITE_ALL -> null;
                });
    }

    @Benchmark
    public void frame() {
        app.runFrame();
    }

    @TearDown
    public void check() {
        app.close();
    }
}
