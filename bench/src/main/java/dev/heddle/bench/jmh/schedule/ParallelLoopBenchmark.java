package dev.heddle.bench.jmh.schedule;

import dev.heddle.bench.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * One frame that does about 1 µs of arithmetic for each of 1,000 entities, and adds the result to the entity's total.
 */
public class ParallelLoopBenchmark extends Defaults {
    @Benchmark
    public void heddle(HeddleParallelLoop state) {
        state.frame();
    }

    @Benchmark
    public void plain(PlainParallelLoop state) {
        state.frame();
    }
}
