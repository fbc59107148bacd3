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
            tryInBackground("heddle-preload", Preload::load);
        }
    }

    /** Starts a daemon thread for work that an app can do without, and says whether the JVM had one to give. */
    static boolean tryInBackground(String name, Runnable work) {
        try {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            thread.start();
            return true;
        } catch (OutOfMemoryError | SecurityException noThread) {
            return false;
        }
    }

    private static void load() {
        Layout.of(Sample.class);
    }
}
