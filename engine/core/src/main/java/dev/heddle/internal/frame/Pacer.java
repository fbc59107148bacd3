package dev.heddle.internal.frame;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;

/**
 * One run of a server loop: it waits for each frame's due time, and drives.
 *
 * <p>It keeps the app's claim between frames too. So closing always happens on the loop's thread, and another thread that
 * touches the world is refused every time rather than now and then.
 */
public final class Pacer {
    /** Also the longest that the loop takes to notice a request to close. */
    private static final long LONG_PARK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private static final long SHORT_PARK_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private final Engine engine;
    private final LongSupplier clock;
    private final long period;
    private final BiConsumer<Duration, Duration> onOverrun;
    private final Runnable afterEachFrame;
    private final IdleStrategy whileFar = new SleepingIdleStrategy(LONG_PARK_NANOS);
    private final IdleStrategy whileNear = new BackoffIdleStrategy(0, 0, SHORT_PARK_NANOS / 8, SHORT_PARK_NANOS);

    /** The listener gets how long a frame took, and how late the next one is. */
    public Pacer(Engine engine, long period, BiConsumer<Duration, Duration> onOverrun, Runnable afterEachFrame) {
        this.afterEachFrame = afterEachFrame;
        this.engine = engine;
        this.period = period;
        this.onOverrun = onOverrun;
        clock = engine.clock();
    }

    public void run() {
        engine.driveLoop(this::loop);
    }

    private void loop() {
        long due = clock.getAsLong();
        while (!engine.isClosing() && !Thread.currentThread().isInterrupted()) {
            long now = clock.getAsLong();
            long early = due - now;
            if (early > period) {
                // The clock went backwards.
                due = now + period;
            } else if (early > 0) {
                (early > 2 * LONG_PARK_NANOS ? whileFar : whileNear).idle();
            } else {
                due += drive(now, due);
            }
        }
    }

    /** Returns the time that the frame covered. */
    private long drive(long now, long due) {
        long delta = ((now - due) / period + 1) * period;
        engine.runLoopFrame(delta, period);
        engine.runBetweenLoopFrames(afterEachFrame);
        whileNear.reset();
        long end = clock.getAsLong();
        long late = end - (due + delta);
        if (late > 0 && !engine.isClosing()) {
            onOverrun.accept(Duration.ofNanos(end - now), Duration.ofNanos(late));
        }
        return delta;
    }
}
