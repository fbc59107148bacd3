package dev.heddle.scheduler;

import dev.heddle.concurrency.Meeting;
import dev.heddle.concurrency.Spin;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Times a helper's next step for the moment at which the driver stops spinning and parks.
 *
 * <p>A lost wake-up has no outcome of its own. The driver never returns, so the helper gives up waiting for it, which
 * fails the test.
 */
final class ParkingDriver {
    private final Meeting working = new Meeting();
    private @Nullable Thread driver;
    private boolean wasParked;

    /** Each lane calls it from a job or chunk. The driver returns at once, and then finds nothing else to do. */
    void meet(int lane) {
        if (lane == WorkerGroup.DRIVER_LANE) {
            driver = Thread.currentThread();
            working.attend();
        } else {
            working.attend();
            Spin.around(Wait.SPIN_NANOS);
            wasParked = LockSupport.getBlocker(driver) instanceof Wait;
        }
    }

    /** Whether the driver had parked when the helper went on. */
    boolean wasParked() {
        return wasParked;
    }
}
