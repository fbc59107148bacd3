package dev.heddle.internal.profiler.report;

import dev.heddle.scheduler.WorkerGroup;

/** What reports call the app's threads. */
final class Lanes {
    private Lanes() {}

    static String nameOf(int lane) {
        return lane == WorkerGroup.DRIVER_LANE ? "driver" : "helper " + lane;
    }
}
