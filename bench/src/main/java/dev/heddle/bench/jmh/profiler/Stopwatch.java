package dev.heddle.bench.jmh.profiler;

import dev.heddle.bench.jmh.Profiled;

/** Sums the frames of one side of a pair. */
final class Stopwatch {
    private long nanos;
    private long frames;

    void time(Profiled app, int count) {
        long start = System.nanoTime();
        for (int frame = 0; frame < count; frame++) {
            app.frame();
        }
        nanos += System.nanoTime() - start;
        frames += count;
    }

    double nanosPerFrame() {
        return (double) nanos / frames;
    }

    void reset() {
        nanos = 0;
        frames = 0;
    }
}
