package dev.heddle.bench.jmh.structure;

import dev.heddle.bench.jmh.Defaults;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/**
 * Adds a one-field component to each of 10,000 entities that have a position and a velocity, then removes it from each,
 * while a query depends on it. An operation is one addition and one removal, with the work that the engine defers.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(AddRemoveBenchmark.ENTITIES)
public class AddRemoveBenchmark extends Defaults {
    static final int ENTITIES = 10_000;

    public static class OnHeddle extends ChangeState {
        public OnHeddle() {
            super(ENTITIES, HeddleAddRemove::direct);
        }
    }

    public static class OnHeddleCommands extends ChangeState {
        public OnHeddleCommands() {
            super(ENTITIES, HeddleAddRemove::byCommands);
        }
    }

    public static class OnArtemis extends ChangeState {
        public OnArtemis() {
            super(ENTITIES, ArtemisAddRemove::new);
        }
    }

    public static class OnDominion extends ChangeState {
        public OnDominion() {
            super(ENTITIES, DominionAddRemove::new);
        }
    }

    public static class OnAshley extends ChangeState {
        public OnAshley() {
            super(ENTITIES, AshleyAddRemove::new);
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
