package dev.heddle.internal.profiler.report;

import dev.heddle.internal.text.Words;
import java.util.List;

/** Round times for the ticks of an axis. */
final class TimeAxis {
    private TimeAxis() {}

    /** The least step of 1, 2 or 5 times a power of ten that cuts a time into at most so many. */
    static long step(long nanos, int mostSteps) {
        for (long power = 1; ; power *= 10) {
            for (int factor : List.of(1, 2, 5)) {
                if (factor * power * mostSteps >= nanos) {
                    return factor * power;
                }
            }
        }
    }

    /** As in "2.5 ms", without the zeros that a measured time would have. */
    static String label(long nanos) {
        return nanos == 0 ? "0" : Words.time((double) nanos).replaceFirst("(\\.0+|(\\.\\d*[1-9])0+) ", "$2 ");
    }
}
