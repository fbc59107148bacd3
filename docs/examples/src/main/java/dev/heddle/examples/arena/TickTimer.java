package dev.heddle.examples.arena;

import dev.heddle.profile.FrameListener;
import dev.heddle.profile.FrameRun;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Times whole ticks: the frame, as the profiler measures it, and what the loop does after it. */
final class TickTimer implements FrameListener {
    private final Recorder nanos = new Recorder(3);
    private long tickStart;

    @Override
    public void frameEnded(FrameRun frame) {
        tickStart = System.nanoTime() - frame.time().toNanos();
    }

    /** To run last after each frame, on the loop's thread. */
    void tickEnded() {
        nanos.recordValue(System.nanoTime() - tickStart);
    }

    /** The ticks since the last call, for any thread. */
    Histogram take() {
        return nanos.getIntervalHistogram();
    }
}
