package dev.heddle.bench.jmh.structure;

import dev.heddle.bench.jmh.Defaults;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/**
 * Spawns 10,000 entities with a three-float position and velocity, then despawns them, while a query matches both
 * components. An operation is one entity spawned and despawned, with the work that the engine defers.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(SpawnBenchmark.ENTITIES)
public class SpawnBenchmark extends Defaults {
    static final int ENTITIES = 10_000;

    public static class OnHeddle extends ChangeState {
        public OnHeddle() {
            super(ENTITIES, HeddleSpawn::direct);
        }
    }

    public static class OnHeddleCommands extends ChangeState {
        public OnHeddleCommands() {
            super(ENTITIES, HeddleSpawn::byCommands);
        }
    }

    public static class OnHeddleBatch extends ChangeState {
        public OnHeddleBatch() {
            super(ENTITIES, HeddleSpawn::inBatch);
        }
    }

    public static class OnArtemis extends ChangeState {
        public OnArtemis() {
            super(ENTITIES, ArtemisSpawn::new);
        }
    }

    public static class OnDominion extends ChangeState {
        public OnDominion() {
            super(ENTITIES, DominionSpawn::new);
        }
    }

    public static class OnAshley extends ChangeState {
        public OnAshley() {
            super(ENTITIES, AshleySpawn::new);
        }
    }

    @Benchmark
    public void heddle(OnHeddle state) {
        state.applyAndUndo();
    }

    @Benchmark
    public void heddleCommands(OnHeddleCommands state) {
        state.applyAndUndo();
    }

    @Benchmark
    public void heddleBatch(OnHeddleBatch state) {
        state.applyAndUndo();
    }

    @Benchmark
    public void artemis(OnArtemis state) {
        state.applyAndUndo();
    }

    @Benchmark
    public void dominion(OnDominion state) {
        state.applyAndUndo();
    }

    @Benchmark
    public void ashley(OnAshley state) {
        state.applyAndUndo();
    }
}
