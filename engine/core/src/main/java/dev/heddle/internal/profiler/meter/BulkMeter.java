package dev.heddle.internal.profiler.meter;

import dev.heddle.scheduler.ParallelLoop;
import dev.heddle.scheduler.WorkerGroup;

/**
 * Measures the parallel loops that apply one system's commands. Each thread times its own pieces, and the end of each
 * loop makes those times visible to the driver.
 */
public final class BulkMeter {
    /** About the least work for which one more thread joins all the loops that apply some commands. */
    private static final long NANOS_PER_THREAD = 2 * ParallelLoop.WORTH_SHARING_NANOS;

    private final FrameMeter frame;
    private final long[] busy;
    long elapsed;

    BulkMeter(FrameMeter frame) {
        this.frame = frame;
        busy = new long[frame.busy.length];
    }

    public long now() {
        return frame.now();
    }

    public void endPiece(int lane, long start) {
        busy[lane] += now() - start;
    }

    public void endLoop(long start) {
        elapsed += now() - start;
    }

    /** Gives the lanes their time, in place of the driver's time in the loops, and returns the sum. */
    Work settle() {
        long total = 0;
        for (int lane = 0; lane < busy.length; lane++) {
            frame.busy[lane] += busy[lane];
            total += busy[lane];
        }
        frame.busy[WorkerGroup.DRIVER_LANE] -= elapsed;
        return new Work(0, total, Math.min(total, NANOS_PER_THREAD), 0);
    }
}
