package dev.heddle.bench.jmh;

import dev.heddle.profile.Profiler;

/** A benchmark's app, lent to the benchmarks of the profiler. */
public interface Profiled {
    Profiler profiler();

    void frame();

    /** Closes the app, and throws if its frames left the wrong state. */
    void checkAnswer();
}
