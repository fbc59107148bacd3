package dev.heddle.bench.footprint;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;

/** Given a number of worlds, builds, runs and closes each in turn, and prints how many classes the last one defined. */
final class ClassProbe {
    private static final int FRAMES = 3;

    private ClassProbe() {}

    public static void main(String[] args) {
        int worlds = Integer.parseInt(args[0]);
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        for (int world = 1; world < worlds; world++) {
            runWorld();
        }
        // A cache that holds its classes too weakly loses them here.
        System.gc();
        long before = classes.getTotalLoadedClassCount();
        runWorld();
        long after = classes.getTotalLoadedClassCount();
        System.out.println(after - before);
    }

    private static void runWorld() {
        BusyApp app = new BusyApp(2);
        app.run(FRAMES);
        app.closeAndCheck();
    }
}
