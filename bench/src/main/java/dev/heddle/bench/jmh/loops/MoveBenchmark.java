package dev.heddle.bench.jmh.loops;

import dev.heddle.bench.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/**
 * One frame that adds a three-float velocity to every entity's position, on one thread. The heap is larger than
 * elsewhere because a million of Ashley's entities need it.
 */
@Fork(
        value = 5,
        jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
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
    public void heddleWatched(HeddleWatchedMove state) {
        state.frame();
    }

    @Benchmark
    public void heddleIterator(HeddleIteratorMove state) {
        state.frame();
    }

    @Benchmark
    public void heddleObjects(HeddleObjectMove state) {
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

    @Benchmark
    public void ashley(AshleyMove state) {
        state.frame();
    }
}
