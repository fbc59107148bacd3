package dev.heddle.bench.footprint;

import dev.heddle.bench.jmh.space.NeighbourBenchmark;
import java.lang.management.ManagementFactory;

/** Prints the bytes that a warm frame of searches allocates for each entity. */
public final class SearchProbe {
    private SearchProbe() {}

    public static void main(String[] args) {
        NeighbourBenchmark.OnHeddle crowd = new NeighbourBenchmark.OnHeddle();
        crowd.setUp();
        NeighbourBenchmark benchmark = new NeighbourBenchmark();
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int frame = 0; frame < 200 && least > 0; frame++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            benchmark.heddle(crowd);
            least = Math.min(least, (threads.getCurrentThreadAllocatedBytes() - before) / 100_000);
        }
        System.out.println(least);
    }
}
