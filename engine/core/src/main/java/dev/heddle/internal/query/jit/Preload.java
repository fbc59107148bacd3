package dev.heddle.internal.query.jit;

import dev.heddle.internal.column.Layout;

/**
 * Loads the code that analyses records and generates classes, on a thread of its own. The first app of a JVM would wait
 * for that at its first query, and until then has other classes to load.
 */
public final class Preload {
    private record Sample(float x, float y) {}

    private Preload() {}

    /** Call it once. Nothing depends on the thread, which ends within a tenth of a second or so. */
    public static void start() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Thread loader = new Thread(Preload::load, "heddle-preload");
            loader.setDaemon(true);
            loader.start();
        }
    }

    private static void load() {
        Layout.of(Sample.class);
    }
}
