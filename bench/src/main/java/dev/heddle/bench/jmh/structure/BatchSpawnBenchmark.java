package dev.heddle.bench.jmh.structure;

import dev.heddle.bench.jmh.Defaults;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Spawns 100,000 entities with a three-float position and velocity by each engine's fastest route, while a query
 * matches both components. An operation is one entity spawned, with the work that the engine defers. Despawning is not
 * timed, and leaves each engine the memory and pools that it keeps.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(BatchSpawnBenchmark.ENTITIES)
public class BatchSpawnBenchmark extends Defaults {
    static final int ENTITIES = 100_000;

    public abstract static class BatchState extends ChangeState {
        BatchState(IntFunction<Change> factory) {
            super(ENTITIES, factory);
        }

        @TearDown(Level.Invocation)
        public void despawn() {
            undo();
        }
    }

    public static class OnHeddle extends BatchState {
        public OnHeddle() {
            super(HeddleSpawn::inBatch);
        }
    }

    public static class OnArtemis extends BatchState {
        public OnArtemis() {
            super(ArtemisSpawn::new);
        }
    }

    public static class OnDominion extends BatchState {
        public OnDominion() {
            super(DominionSpawn::new);
        }
    }

    public static class OnAshley extends BatchState {
        public OnAshley() {
            super(AshleySpawn::new);
        }
    }

    @Benchmark
    public void heddle(OnHeddle state) {
        state.apply();
    }

    @Benchmark
    public void artemis(OnArtemis state) {
        state.apply();
    }

    @Benchmark
    public void dominion(OnDominion state) {
        state.apply();
    }

    @Benchmark
    public void ashley(OnAshley state) {
        state.apply();
    }
}
