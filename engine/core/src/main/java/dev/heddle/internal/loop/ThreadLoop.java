package dev.heddle.internal.loop;

import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.inbox.Retried;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.jspecify.annotations.Nullable;

/**
 * One run of a server loop that has a thread to itself: it waits for each frame's due time, and drives.
 *
 * <p>It keeps the app's lock between frames too. So from its first frame on closing happens on the loop's thread, and
 * another thread that touches the world is refused every time rather than now and then.
 */
public final class ThreadLoop {
    /** Also the longest that the loop takes to notice a request to close. */
    private static final long LONG_PARK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private static final long SHORT_PARK_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private final Engine engine;
    private final FrameTiming timing;
    private final LoopEnd end = new LoopEnd();
    private final CompletableFuture<@Nullable Void> ended = end.future;
    private final IdleStrategy whileFar = new SleepingIdleStrategy(LONG_PARK_NANOS);
    private final IdleStrategy whileNear = new BackoffIdleStrategy(0, 0, SHORT_PARK_NANOS / 8, SHORT_PARK_NANOS);

    public ThreadLoop(FrameTiming timing) {
        this.timing = timing;
        engine = timing.engine;
    }

    public void run() {
        engine.driveLoop(() -> {
            engine.loopSlot.take(ended, false);
            try {
                loop();
            } finally {
                engine.loopSlot.free(ended);
            }
        });
        awaitClose();
    }

    /** Runs on a new thread. The listener hears what a frame threw, before the future fails with it. */
    public CompletableFuture<@Nullable Void> start(Consumer<Throwable> onFailure) {
        Runnable ending = new Retried(end);
        Thread thread = new Thread(
                () -> {
                    try {
                        runInSlot();
                    } catch (Throwable thrown) {
                        end.setFailure(thrown, onFailure);
                    }
                    // An interrupt has done its job, and would cut the pauses between tries short.
                    Thread.interrupted();
                    ending.run();
                },
                "heddle-loop");
        thread.setDaemon(false);
        // On the caller's thread, so that of two loops it is the second that is refused.
        engine.startLoop(ended);
        try {
            thread.start();
        } catch (Throwable noThread) {
            engine.loopSlot.free(ended);
            throw noThread;
        }
        return ended;
    }

    /** Even a driving call that the slot refuses holds the lock for an instant, which must not end this loop. */
    private void runInSlot() {
        try {
            while (!isStopping() && !engine.tryDriveLoop(this::loop)) {
                whileFar.idle();
            }
            awaitClose();
        } finally {
            engine.loopSlot.free(ended);
        }
    }

    /** A close that came before the loop had the lock runs on the closer's thread. */
    private void awaitClose() {
        while (engine.isClosingElsewhere()
                && !ended.isDone()
                && !Thread.currentThread().isInterrupted()) {
            whileFar.idle();
        }
    }

    private boolean isStopping() {
        return engine.isClosing() || ended.isDone() || Thread.currentThread().isInterrupted();
    }

    private void loop() {
        while (!isStopping()) {
            if (timing.isDue()) {
                timing.runFrame(false);
                whileNear.reset();
            } else {
                (timing.nanosLeft() > 2 * LONG_PARK_NANOS ? whileFar : whileNear).idle();
            }
        }
    }
}
