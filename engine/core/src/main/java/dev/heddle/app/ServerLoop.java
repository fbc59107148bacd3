package dev.heddle.app;

import static java.util.Objects.requireNonNull;

import dev.heddle.SystemFailure;
import dev.heddle.internal.loop.FrameTiming;
import dev.heddle.internal.loop.PooledLoop;
import dev.heddle.internal.loop.ThreadLoop;
import dev.heddle.internal.text.Durations;
import dev.heddle.internal.text.Warning;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Drives an app at a steady rate on its own clock, until it is closed: by any thread, or by a system through
 * {@link dev.heddle.Commands#closeApp()}.
 *
 * <p>Frames are due at whole periods from the start, so the loop never drifts. Each frame's delta is a whole number of
 * periods too: with a period equal to the fixed step, a frame that is on time runs exactly one step.
 *
 * <p>While it runs, other threads must reach the app through its inbox, even between frames. Once {@link #start} or
 * {@link #startOn} has returned, a close delivers all that was sent, even before the first frame.
 *
 * <p>A loop is an immutable description, and any thread may run it.
 */
public final class ServerLoop {
    /**
     * A frame ended after the next one was due. That one starts at once, and its delta covers every period that has
     * passed. On a pool, a frame that lost whole periods while it waited for a thread is an overrun too; its own delta
     * covered them. Any thread may hold one. It may gain components, so do not match it with a record pattern.
     *
     * @param frameTime how long the frame took
     * @param lateBy how long the next one has been due
     */
    public record Overrun(Duration frameTime, Duration lateBy) {}

    /** One count for all loops on pools, since an overloaded pool makes all its apps overrun at once. */
    private static final Warning POOLED_OVERRUNS = new Warning();

    private final App app;
    private final long period;
    private final @Nullable Consumer<Overrun> onOverrun;
    private final Runnable afterEachFrame;
    private final Consumer<Duration> onFrameTime;

    private ServerLoop(
            App app,
            long period,
            @Nullable Consumer<Overrun> onOverrun,
            Runnable afterEachFrame,
            Consumer<Duration> onFrameTime) {
        this.app = app;
        this.period = period;
        this.onOverrun = onOverrun;
        this.afterEachFrame = afterEachFrame;
        this.onFrameTime = onFrameTime;
    }

    /**
     * A loop with one frame a period. It logs overruns as warnings, ever more rarely.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    public static ServerLoop of(App app, Duration period) {
        requireNonNull(app, "The app is null.");
        return new ServerLoop(app, Durations.requirePositive("period", period), null, () -> {}, time -> {});
    }

    /**
     * A copy that also reports overruns to a listener, between frames and on the loop's thread, and no longer logs
     * them. The listener has no direct access. What the listener throws ends the loop.
     */
    public ServerLoop onOverrun(Consumer<Overrun> listener) {
        requireNonNull(listener, "The listener is null.");
        return new ServerLoop(
                app, period, onOverrun == null ? listener : onOverrun.andThen(listener), afterEachFrame, onFrameTime);
    }

    /**
     * A copy that also tells a listener, on the loop's thread, how long each frame took, with its
     * {@link #afterEachFrame} code. The listener has no direct access. What the listener throws ends the loop.
     */
    public ServerLoop onFrameTime(Consumer<Duration> listener) {
        return new ServerLoop(
                app,
                period,
                onOverrun,
                afterEachFrame,
                onFrameTime.andThen(requireNonNull(listener, "The listener is null.")));
    }

    /**
     * A copy that also runs some code after each frame, on the loop's thread. There the {@link dev.heddle.World} works,
     * and snapshots can be taken and restored. Its time counts towards an overrun, and what it throws ends the loop.
     */
    public ServerLoop afterEachFrame(Runnable code) {
        requireNonNull(code, "The code is null.");
        return new ServerLoop(
                app,
                period,
                onOverrun,
                () -> {
                    afterEachFrame.run();
                    code.run();
                },
                onFrameTime);
    }

    /**
     * Runs the loop on this thread. It returns once the app has closed. If the thread is interrupted it returns after
     * the present frame, and leaves the interrupt set and the app open.
     *
     * @throws IllegalStateException if the app is being driven already, or has failed
     * @throws SystemFailure if something stops the app, which the caller should still close
     */
    public void run() {
        threadLoop().run();
    }

    private ThreadLoop threadLoop() {
        return new ThreadLoop(timing(new Warning(), "Make frames cheaper, or the period longer."));
    }

    /**
     * Runs the loop on a new thread, which keeps the JVM alive. Closing the app does not wait for a frame in progress,
     * so wait for the returned future.
     *
     * @return a future that completes when the loop has ended, and fails with what {@link #run} threw, which is also
     *     logged. Cancelling it ends the loop after any frame in progress, or within a few milliseconds, and leaves the
     *     app open. Until then the app is still being driven, but another start may follow at once.
     * @throws IllegalStateException if the app has a running loop already
     */
    public CompletableFuture<@Nullable Void> start() {
        return threadLoop().start(ServerLoop::logFailure);
    }

    /**
     * Runs the loop on a pool that many apps may share, and that may be their {@link App.Builder#pool} too. Each frame
     * is one task, which joins the back of the queue when it is due, and no thread is held between frames. A frame that
     * blocks keeps its thread: while all the pool's threads are stuck, its other apps wait. The loop does not keep the
     * JVM alive.
     *
     * @param pool must queue or reject each task: neither block, drop it, nor run it on the caller's thread
     * @return a future that completes once the app has closed, on a background thread. It fails, and leaves the app
     *     open, with what {@link #run} would throw or with the refusal of a pool that is full or shut down; both are
     *     also logged. Cancelling it ends the loop after any frame in progress, and leaves the app open.
     * @throws IllegalStateException if the app has a running loop already
     */
    public CompletableFuture<@Nullable Void> startOn(Executor pool) {
        requireNonNull(pool, "The pool is null.");
        FrameTiming timing = timing(POOLED_OVERRUNS, "Make frames cheaper, the period longer, or the pool larger.");
        return PooledLoop.start(timing, pool, ServerLoop::logFailure);
    }

    private FrameTiming timing(Warning warning, String advice) {
        Consumer<Overrun> listener = onOverrun != null
                ? onOverrun
                : overrun -> warning.log(
                        () -> "A frame took " + overrun.frameTime().toNanos() / 1_000 + " us and overran its period of "
                                + period / 1_000 + " us by " + overrun.lateBy().toNanos() / 1_000 + " us. " + advice);
        return new FrameTiming(
                app.engine,
                period,
                (took, late) -> listener.accept(new Overrun(took, late)),
                afterEachFrame,
                onFrameTime);
    }

    private static void logFailure(Throwable thrown) {
        System.getLogger("dev.heddle").log(System.Logger.Level.ERROR, "The server loop has stopped.", thrown);
    }
}
