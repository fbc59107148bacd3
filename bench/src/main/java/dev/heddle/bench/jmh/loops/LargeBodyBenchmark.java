package dev.heddle.bench.jmh.loops;

import dev.heddle.bench.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * One frame that steers 100,000 {@linkplain Walker walkers}, on one thread. The body reads five components, writes
 * three and sometimes a fourth, branches and calls helpers, and is too large for the JIT compiler to inline.
 */
public class LargeBodyBenchmark extends Defaults {
    @Benchmark
    public void heddle(HeddleLargeBody state) {
        state.frame();
    }

    @Benchmark
    public void heddleIterator(HeddleIteratorLargeBody state) {
        state.frame();
    }

    @Benchmark
    public void heddleBatch(HeddleBatchLargeBody state) {
        state.frame();
    }

    @Benchmark
    public void artemis(ArtemisLargeBody state) {
        state.frame();
    }

    @Benchmark
    public void dominion(DominionLargeBody state) {
        state.frame();
    }

    @Benchmark
    public void ashley(AshleyLargeBody state) {
        state.frame();
    }
}
