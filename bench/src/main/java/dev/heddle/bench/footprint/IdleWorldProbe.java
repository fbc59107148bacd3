package dev.heddle.bench.footprint;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.scale.ManyWorldsBenchmark;
import dev.heddle.bench.jmh.scale.Movers;
import java.util.List;
import java.util.stream.Stream;

/** Given a number of small apps, and perhaps an inbox capacity, prints how many bytes they add to the live heap. */
final class IdleWorldProbe {
    private static final int FRAMES = 5;

    private IdleWorldProbe() {}

    public static void main(String[] args) {
        // The first app defines the classes that all share.
        idleWorld(args);
        long before = HeapProbe.liveBytes();
        List<Movers> worlds = Stream.generate(() -> idleWorld(args))
                .limit(Integer.parseInt(args[0]))
                .toList();
        long after = HeapProbe.liveBytes();
        worlds.forEach(movers -> movers.check(ManyWorldsBenchmark.ENTITIES));
        System.out.println(after - before);
    }

    private static Movers idleWorld(String[] args) {
        App.Builder builder = App.builder();
        if (args.length > 1) {
            builder.inboxCapacity(Integer.parseInt(args[1]));
        }
        Movers movers = ManyWorldsBenchmark.smallWorld(builder);
        for (int frame = 0; frame < FRAMES; frame++) {
            movers.frame();
        }
        return movers;
    }
}
