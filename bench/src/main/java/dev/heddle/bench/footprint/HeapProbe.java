package dev.heddle.bench.footprint;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.scale.Movers;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;

/** Given a number of entities and a way to spawn them, prints how many bytes they add to the live heap. */
final class HeapProbe {
    static final String ONE_BY_ONE = "one by one";
    static final String BY_BATCH = "by batch";

    private HeapProbe() {}

    public static void main(String[] args) {
        int entities = Integer.parseInt(args[0]);
        Movers movers = new Movers(App.builder());
        long before = liveBytes();
        if (args[1].equals(BY_BATCH)) {
            movers.spawnBatch(entities);
        } else {
            movers.spawnOneByOne(entities);
        }
        movers.frame();
        long after = liveBytes();
        movers.check(entities);
        System.out.println(after - before);
    }

    static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
