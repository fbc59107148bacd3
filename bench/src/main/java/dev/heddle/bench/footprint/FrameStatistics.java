package dev.heddle.bench.footprint;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Statistics that the noise of a shared machine does not sway. */
final class FrameStatistics {
    private static final double FULL_SPEED = 1.2;

    /**
     * A slow stretch with fewer frames or less time than this is the machine's doing, such as a pause or an interrupt.
     */
    private static final int RELAPSE_FRAMES = 10;

    private static final long RELAPSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private FrameStatistics() {}

    /** The middle value, or the higher of the middle two. */
    static long median(long[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    /**
     * The first frame from which frames stay within 1.2 times the steady time, which is the median of the last quarter.
     */
    static int firstAtFullSpeed(long[] frameNanos) {
        double limit =
                FULL_SPEED * median(Arrays.copyOfRange(frameNanos, frameNanos.length * 3 / 4, frameNanos.length));
        int first = 0;
        int slowSince = 0;
        long slowNanos = 0;
        for (int frame = 0; frame < frameNanos.length; frame++) {
            if (frameNanos[frame] > limit) {
                slowNanos += frameNanos[frame];
                continue;
            }
            boolean relapsed = frame - slowSince >= RELAPSE_FRAMES && slowNanos >= RELAPSE_NANOS;
            if (slowSince == 0 || relapsed) {
                first = frame;
            }
            slowSince = frame + 1;
            slowNanos = 0;
        }
        return first;
    }
}
