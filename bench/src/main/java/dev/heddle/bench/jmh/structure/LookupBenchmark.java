package dev.heddle.bench.jmh.structure;

import dev.heddle.bench.jmh.Defaults;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/**
 * Sums one position field of 100,000 entities in a seeded random order, from an array of each engine's own references
 * to them. An operation is one lookup.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LookupState.ENTITIES)
public class LookupBenchmark extends Defaults {
    @Benchmark
    public void heddle(HeddleLookup.ByQuery state) {
        state.lookUpAll();
    }

    @Benchmark
    public void heddleBits(HeddleLookup.ByBits state) {
        state.lookUpAll();
    }

    @Benchmark
    public void heddleWorld(HeddleLookup.ByWorld state) {
        state.lookUpAll();
    }

    @Benchmark
    public void artemis(ArtemisLookup state) {
        state.lookUpAll();
    }

    @Benchmark
    public void dominion(DominionLookup state) {
        state.lookUpAll();
    }

    @Benchmark
    public void ashley(AshleyLookup state) {
        state.lookUpAll();
    }
}
