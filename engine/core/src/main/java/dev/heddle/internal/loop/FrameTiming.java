package dev.heddle.internal.loop;

import dev.heddle.internal.frame.Engine;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * When the frames of one run of a server loop are due, and what each of them does. It is for the holder of the driver
 * lock.
 */
public final class FrameTiming {
    final Engine engine;
    private final LongSupplier clock;
    private final long period;
    private final BiConsumer<Duration, Duration> onOverrun;
    private final Runnable afterEachFrame;
    private final Consumer<Duration> onFrameTime;
    private boolean begun;
    private boolean overran;
    private long due;
    private long now;

    /** The listener to overruns gets how long a frame took, and how late the next one is. */
    public FrameTiming(
            Engine engine,
            long period,
            BiConsumer<Duration, Duration> onOverrun,
            Runnable afterEachFrame,
            Consumer<Duration> onFrameTime) {
        this.onFrameTime = onFrameTime;
        this.engine = engine;
        this.period = period;
        this.onOverrun = onOverrun;
        this.afterEachFrame = afterEachFrame;
        clock = engine.clocks.wallClock;
    }

    /** Reads the clock. The first frame is due at once. */
    boolean isDue() {
        if (!begun) {
            begun = true;
            due = clock.getAsLong();
        }
        now = clock.getAsLong();
        if (due - now > period) {
            // The clock went backwards.
            due = now + period;
        }
        return due - now <= 0;
    }

    /** Takes in the time that the listeners have used, unless the next frame is due anyway. */
    void readClockIfEarly() {
        if (nanosLeft() > 0) {
            now = clock.getAsLong();
        }
    }

    /** The time from the last reading of the clock until the next frame, which is negative if that is late. */
    long nanosLeft() {
        return due - now;
    }

    /**
     * Runs the frame that {@link #isDue} found.
     *
     * @param queued whether it had to wait for a thread. Periods that were lost so are an overrun too.
     */
    void runFrame(boolean queued) {
        long start = now;
        long delta = ((start - due) / period + 1) * period;
        engine.runLoopFrame(delta, period);
        engine.betweenFrames.lend(afterEachFrame);
        now = clock.getAsLong();
        onFrameTime.accept(Duration.ofNanos(Math.max(0, now - start)));
        // After an overrun, a long delta is no news.
        long late = now - (due + (queued && !overran ? period : delta));
        due += delta;
        overran = now - due > 0;
        if (late > 0 && !engine.isClosing()) {
            onOverrun.accept(Duration.ofNanos(now - start), Duration.ofNanos(late));
        }
    }
}
