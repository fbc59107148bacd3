package dev.heddle.internal.frame;

import dev.heddle.World;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.world.WorldState;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What needs an app to stand still between two frames: snapshots, and attaching an {@link InputInterceptor}. */
public final class BetweenFrames {
    private final Engine engine;
    private final WorldState state;
    private final Object failedReads = new Object();
    private final Warning failedTasks = new Warning();

    /** Whether a server loop, which holds the lock, is running the user's code. */
    private boolean lentByLoop;

    /** Tasks for the end of the next frame. Any thread may add one. */
    private final Queue<Consumer<World>> waiting = new ConcurrentLinkedQueue<>();

    BetweenFrames(Engine engine, WorldState state) {
        this.engine = engine;
        this.state = state;
    }

    /** Runs code for a loop that holds the lock, with direct access and with the use of the methods here. */
    public void lend(Runnable code) {
        lentByLoop = true;
        try {
            state.applier.run(world -> code.run());
        } finally {
            lentByLoop = false;
        }
    }

    /** Any thread may call it. */
    public void runAfterFrame(Consumer<World> task) {
        waiting.add(task);
    }

    /** It is for the driver, once a frame has ended. What the tasks add waits for the next frame. */
    void runWaiting() {
        for (int left = waiting.isEmpty() ? 0 : waiting.size(); left > 0 && !state.failures.hasStopped(); left--) {
            Consumer<World> task = waiting.remove();
            try {
                lend(() -> task.accept(state.world));
            } catch (RuntimeException thrown) {
                state.failures.rethrowFatal();
                failedTasks.log(() -> "A task of Inspect.afterFrame has failed.", thrown);
            }
        }
    }

    /** Attaches an interceptor, which is made while the lock is held. */
    public <T extends InputInterceptor> T attach(String action, Supplier<T> maker) {
        return locked(action, () -> {
            requireOpen("recorded or replayed");
            if (!engine.interceptor().hasEnded()) {
                throw new IllegalStateException("The app is already being recorded or replayed. Close that first.");
            }
            T interceptor = maker.get();
            engine.schedule.interceptor = interceptor;
            return interceptor;
        });
    }

    public void requireOpen(String what) {
        if (engine.isClosed()) {
            throw new IllegalStateException("The app is closed, so nothing can be " + what + ". Build another.");
        }
    }

    /** Runs work with the lock held, and throws if the app is in use or in a frame. */
    public <T> T locked(String action, Supplier<T> work) {
        if (engine.failure() == null) {
            return tryLocked(work).orElseThrow(() -> refusal(action));
        }
        // A restore must not be refused because a tool is looking at the failure.
        synchronized (failedReads) {
            return tryLocked(work).orElseThrow(() -> refusal(action));
        }
    }

    /**
     * Runs a read on the calling thread if the app has failed, and says whether it has. A restore ends the failure
     * before it lets this in.
     */
    public boolean readIfFailed(Consumer<World> read) {
        synchronized (failedReads) {
            if (engine.failure() == null) {
                return false;
            }
            read.accept(state.world);
            return true;
        }
    }

    /** Runs work with the lock held, unless the app is in use or in a frame. */
    public void runIfPossible(Runnable work) {
        var unused = tryLocked(() -> {
            work.run();
            return true;
        });
    }

    private <T> Optional<T> tryLocked(Supplier<T> work) {
        boolean lent = state.lock.holder() == Thread.currentThread() && lentByLoop && state.isAtRest();
        if (!lent && !state.lock.tryTake()) {
            return Optional.empty();
        }
        // A listener that the work runs must not start another restore.
        lentByLoop = false;
        try {
            return engine.isFrameOpen() ? Optional.empty() : Optional.of(work.get());
        } finally {
            lentByLoop = lent;
            if (!lent) {
                engine.release();
            }
        }
    }

    private static IllegalStateException refusal(String action) {
        return new IllegalStateException(
                action
                        + " works only between frames, while nothing else uses the app: not in a system, observer, call or loop. With a ServerLoop, use its afterEachFrame.");
    }
}
