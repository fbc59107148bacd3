package dev.heddle.internal.loop;

import dev.heddle.internal.frame.Engine;
import dev.heddle.internal.inbox.Completions;
import dev.heddle.internal.inbox.Retried;
import dev.heddle.internal.text.Warning;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a server loop that borrows a pool's thread for each frame.
 *
 * <p>The loop is <em>waiting</em> as its {@link LoopTicket}, first on the {@link LoopTimer} and then in the pool's
 * queue; or <em>running</em> on a pool's thread; or on its way back to the timer; or <em>over</em>. Whoever takes the
 * waiting ticket owns the loop, and either sends the ticket back or ends the loop. So one frame at most is queued or
 * running, the loop ends once, and the ticket passes its fields from one owner to the next.
 *
 * <p>Every frame goes by way of the timer, even one that is due already. A fork-join pool prefers what its own threads
 * submit, so a slow app that queued itself would never go to the back.
 *
 * <p>The app's lock is held only for a frame. If another thread has it then, the frame is tried again shortly. No close
 * is lost: closing is the lock's deferred work, whoever holds it, and being closed is a lasting state, which the
 * timer's sweep finds in any loop that waits.
 */
public final class PooledLoop {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Shared, since a pool that is shut down ends all its loops at once. */
    private static final Warning REFUSALS = new Warning();

    /** Made in advance, since a pool may refuse for want of memory. */
    private static final Consumer<Throwable> LOG_REFUSAL = PooledLoop::logRefusal;

    private final Engine engine;
    private final FrameTiming timing;
    private final LoopTicket ticket;
    private final Consumer<Throwable> onFailure;
    private final LoopEnd end = new LoopEnd();
    private final CompletableFuture<@Nullable Void> ended = end.future;

    /** A continuation must hold up neither the timer nor the apps' pool. */
    private final Runnable endInBackground = new Retried(() -> Completions.inBackground(end));

    private PooledLoop(FrameTiming timing, Executor pool, Consumer<Throwable> onFailure) {
        this.timing = timing;
        this.onFailure = onFailure;
        engine = timing.engine;
        ticket = new LoopTicket(this, pool);
    }

    /** The listener hears what a frame threw, before the future fails with it. */
    public static CompletableFuture<@Nullable Void> start(
            FrameTiming timing, Executor pool, Consumer<Throwable> onFailure) {
        Completions.prepare();
        PooledLoop loop = new PooledLoop(timing, pool, onFailure);
        loop.engine.startLoop(loop.ended);
        try {
            LoopTimer.SHARED.addLoop();
        } catch (Throwable noThread) {
            loop.engine.loopSlot.free(loop.ended);
            throw noThread;
        }
        loop.ticket.runIn(0);
        return loop.ended;
    }

    void runOnPool() {
        try {
            // A cancelled loop keeps off the lock, which the app's next driver may want already.
            long wait = !ended.isDone() && tryFrame() ? timing.nanosLeft() : RETRY_NANOS;
            if (isFinished()) {
                end();
            } else {
                ticket.runIn(wait);
            }
        } catch (Throwable thrown) {
            fail(thrown, onFailure);
        }
    }

    /** Returns false if another thread has the lock, or the loop is about to end. */
    private boolean tryFrame() {
        boolean locked = engine.tryDriveLoop(() -> {
            if (!isStopping() && timing.isDue()) {
                timing.runFrame(true);
                timing.readClockIfEarly();
            }
        });
        return locked && !isStopping();
    }

    private boolean isStopping() {
        return ended.isDone() || engine.isClosing();
    }

    private boolean isFinished() {
        return ended.isDone() || engine.isClosed();
    }

    /** Ends a waiting loop that can run no more frames. It is for the timer. */
    void endIfOver() {
        if (isFinished()) {
            if (ticket.take()) {
                end();
            }
        } else if (ticket.isPoolShutDown()) {
            endAsRefused(new RejectedExecutionException("The server loop's pool is shut down. The app is still open:"
                    + " close it, or start its loop on another pool."));
        }
    }

    /** An app that is closing needs no pool, and is left to the sweep. */
    void endAsRefused(Throwable refusal) {
        if (!isStopping() && ticket.take()) {
            fail(refusal, LOG_REFUSAL);
        }
    }

    private static void logRefusal(Throwable cause) {
        REFUSALS.log(() -> "A server loop has stopped, as its pool refused it.", cause);
    }

    private void fail(Throwable cause, Consumer<Throwable> log) {
        end.setFailure(cause, log);
        end();
    }

    private void end() {
        ticket.loop = null;
        engine.loopSlot.free(ended);
        endInBackground.run();
    }
}
