package dev.heddle.bench.jmh.schedule;

import dev.heddle.bench.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * One frame of 100 systems that do not conflict. Each loops over a query that matches one entity, and adds one to its
 * counter, so nearly all of the time is the cost of running a system.
 */
public class TinySystemsBenchmark extends Defaults {
    @Benchmark
    public void heddle(HeddleTinySystems state) {
        state.frame();
    }

    @Benchmark
    public void heddleOneThread(HeddleTinySystems.OneThread state) {
        state.frame();
    }

    @Benchmark
    public void dominion(DominionTinySystems state) {
        state.frame();
    }
}
