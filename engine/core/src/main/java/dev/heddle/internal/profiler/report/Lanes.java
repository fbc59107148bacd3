package dev.heddle.internal.profiler.report;

import dev.heddle.scheduler.Crew;

/** What reports call the app's threads. */
final class Lanes {
    private Lanes() {}

    static String nameOf(int lane) {
        return lane == Crew.DRIVER_LANE ? "driver" : "helper " + lane;
    }
}
