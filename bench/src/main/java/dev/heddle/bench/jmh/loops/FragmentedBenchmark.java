package dev.heddle.bench.jmh.loops;

import dev.heddle.bench.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * One frame that adds 1 to a float on every entity, on one thread. Their other components spread the entities over 26
 * tables of 20, or 1,000 tables of 100.
 */
public class FragmentedBenchmark extends Defaults {
    @Benchmark
    public void heddle(HeddleFragmented state) {
        state.frame();
    }

    @Benchmark
    public void heddleIterator(HeddleFragmented.ByIterator state) {
        state.frame();
    }

    @Benchmark
    public void artemis(ArtemisFragmented state) {
        state.frame();
    }

    @Benchmark
    public void dominion(DominionFragmented state) {
        state.frame();
    }

    @Benchmark
    public void ashley(AshleyFragmented state) {
        state.frame();
    }
}
