package dev.heddle.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

/** One frame that adds a three-float velocity to every entity's position, on one thread. */
public class MoveBenchmark extends Defaults {
    @Benchmark
    public void arrays(ArrayMove state) {
        state.frame();
    }

    @Benchmark
    public void heddle(HeddleMove state) {
        state.frame();
    }

    @Benchmark
    public void artemis(ArtemisMove state) {
        state.frame();
    }

    @Benchmark
    public void dominion(DominionMove state) {
        state.frame();
    }
}
