package dev.heddle.bench.jmh.profiler;

import dev.heddle.bench.jmh.Profiled;
import dev.heddle.bench.jmh.schedule.HeddleTinySystems;
import dev.heddle.bench.jmh.schedule.LayeredGraphBenchmark;
import dev.heddle.bench.jmh.simulation.ProfiledEcosystem;

/** The apps on which the profiler is measured. */
public enum Subject {
    ECOSYSTEM,
    TINY_SYSTEMS,
    LAYERED_GRAPH;

    Profiled start(int threads) {
        return switch (this) {
            case ECOSYSTEM -> new ProfiledEcosystem(threads);
            case TINY_SYSTEMS -> HeddleTinySystems.start(threads);
            case LAYERED_GRAPH -> LayeredGraphBenchmark.start(threads);
        };
    }
}
