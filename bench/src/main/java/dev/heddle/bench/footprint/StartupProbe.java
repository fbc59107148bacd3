package dev.heddle.bench.footprint;

import dev.heddle.app.App;
import dev.heddle.bench.jmh.scale.Movers;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * Moves 10,000 entities, and prints the wall-clock times at which the first frame ends, and the first at full speed.
 */
final class StartupProbe {
    private static final int ENTITIES = 10_000;
    private static final int FRAMES = 200_000;

    private StartupProbe() {}

    public static void main(String[] args) {
        Movers movers = new Movers(App.builder());
        movers.spawnBatch(ENTITIES);
        movers.frame();
        long firstFrame = System.currentTimeMillis();
        long previous = System.nanoTime();
        long[] frameNanos = new long[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            movers.frame();
            long now = System.nanoTime();
            frameNanos[frame] = now - previous;
            previous = now;
        }
        movers.check(ENTITIES);
        long warmingNanos = Arrays.stream(frameNanos, 0, FrameStatistics.firstAtFullSpeed(frameNanos) + 1)
                .sum();
        System.out.println(firstFrame + " " + (firstFrame + TimeUnit.NANOSECONDS.toMillis(warmingNanos)));
    }
}
