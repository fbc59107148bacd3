package dev.heddle.internal.frame;

import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.World;
import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.inbox.QueuedInbox;
import dev.heddle.internal.run.AppContext;
import dev.heddle.internal.run.FailureMode;
import dev.heddle.internal.storage.Requirement;
import dev.heddle.internal.storage.Resources;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.system.SystemState;
import dev.heddle.internal.world.Driver;
import dev.heddle.internal.world.DriverLock;
import dev.heddle.internal.world.WorldState;
import dev.heddle.profile.Plan;
import dev.heddle.profile.Profiler;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes an app through its life, and through each driving call.
 *
 * <p>Any thread may drive an app or close it, and neither may ever wait for the other. So each driving call takes the
 * {@link DriverLock} or is refused, and that lock guards every write here but those of {@link #close}.
 *
 * <p>An app is <em>new</em> until its first driving call has run {@code STARTUP}, and then <em>started</em>. A frame is
 * <em>open</em> from its beginning to its end, which for a host are different calls. A failure that no handler takes
 * ends the frame and makes the app <em>failed</em>, until it is restored. From any of these it becomes <em>closed</em>,
 * for good.
 *
 * <p>Closing, and clearing up after a failure, are the lock's deferred work, which {@link #settle} does. For example, a
 * network thread calls {@code close()} in mid-frame. That only sets a flag. When the driver ends the frame and releases
 * the lock, it sees the flag, delivers the last sends, runs {@code LAST} once more and marks the app closed.
 */
public final class Engine implements Driver {
    /** The kinds of driving call. */
    public enum Call {
        START,
        UPDATE,
        ADVANCE,
        LOOP_FRAME,
        LOGGED_FRAME,
        SIMULATED_STEP,
        BEGIN_FRAME,
        FIXED_STEP,
        END_FRAME
    }

    private final Threads threads;
    private final WorldState state;
    private final QueuedInbox inbox;

    public final Clocks clocks;
    public final Set<Class<?>> builderResources;
    final Schedule schedule;
    private final FrameRunner frame;
    private final List<Consumer<World>> afterRestore;
    public final BetweenFrames betweenFrames;
    public final LoopSlot loopSlot = new LoopSlot();
    private boolean started;
    private boolean shutdownBegan;

    private final AtomicInteger closers = new AtomicInteger();

    /** A server loop has been started, so the app counts as started even if a close comes before its first frame. */
    private volatile boolean startPromised;

    /** A driving call has failed in mid-frame. The inbox refuses sends from then on, even before it has been closed. */
    private volatile boolean failedInFrame;

    /** Whether {@link #settle} has yet to finish with a failure. It may itself run out of stack or heap. */
    private boolean unsettled;

    /** What stopped the app, for other threads. */
    private volatile @Nullable SystemFailure failure;

    private volatile boolean closeRequested;
    private volatile boolean closed;

    public Engine(AppSettings settings) {

        builderResources = Set.copyOf(settings.resources.keySet());
        FailureMode failureMode = settings.failureMode();
        afterRestore = settings.afterRestore;
        threads = new Threads(settings);
        Storage storage = new Storage();
        AppContext app = new AppContext(
                storage,
                new CommandExchange(threads.workers.lanes()),
                threads.workers,
                settings.seed,
                settings.unwritable,
                failureMode);
        state = new WorldState(
                app, this, settings.rules, settings.cascadeLimit, settings.messageBacklog, settings.onFailure);
        inbox = new QueuedInbox(settings.inboxCapacity, settings.namedEvents, () -> failedInFrame);

        settings.sparse.forEach(storage.types::addSparse);
        for (AppSettings.Required required : settings.requirements) {
            new Requirement(storage.types.register(required.type()), required.defaultValue())
                    .addTo(storage.types.register(required.owner()));
        }
        settings.indexed.forEach(storage::addIndex);
        settings.relations.forEach(state.relations::add);
        settings.tasks.forEach(state.tasks::addType);
        Resources resources = storage.resources;
        resources.insert(TimeSettings.class, settings.timeSettings);
        settings.resources.forEach(resources::insert);
        clocks = new Clocks(resources.slot(TimeSettings.class), settings.clock, settings.hasOwnCatchUpCap);
        resources.insert(Time.class, clocks);
        try {
            schedule = state.access.build(() -> new Schedule(state, clocks, inbox, settings));
        } catch (RuntimeException | Error refused) {
            // A setup function may have handed the inbox on. No pool has started a thread yet, so none is left behind.
            inbox.abandon("the app could not be built", refused);
            throw refused;
        }
        frame = new FrameRunner(clocks, schedule);
        betweenFrames = new BetweenFrames(this, state);
        state.lock.setDeferredWork(this::settle);
    }

    public static Engine of(World world) {
        return (Engine) WorldState.of(world).driver;
    }

    public World world() {
        return state.world;
    }

    @Override
    public QueuedInbox inbox() {
        return inbox;
    }

    @Override
    public boolean isReplaying() {
        return interceptor().isReplaying();
    }

    public Plan plan() {
        return schedule.describe();
    }

    public Profiler profiler() {
        return schedule.profiler;
    }

    public void drive(Call call) {
        drive(call, 0, 0);
    }

    public void drive(Call call, Duration delta) {
        drive(call, Clocks.nanosOf(delta), 0);
    }

    /** Gives the slot to a loop that will run on other threads. */
    public void startLoop(Future<?> loop) {
        loopSlot.take(loop, closed);
        startPromised = true;
    }

    /** Holds the lock for a whole server loop, unless the app is closing already. */
    public void driveLoop(Runnable loop) {
        if (!tryDriveLoop(loop) && !closeRequested) {
            throw busy();
        }
    }

    /** Returns false if another call has the lock. */
    public boolean tryDriveLoop(Runnable loop) {
        if (!state.lock.tryTake()) {
            return false;
        }
        try {
            try {
                if (!closed) {
                    loop.run();
                }
            } finally {
                release();
            }
        } catch (InternalError wrapper) {
            throw unwrapped(wrapper);
        }
        return true;
    }

    /** Runs a frame inside {@link #driveLoop}. One period always counts in full, whatever the catch-up cap. */
    public void runLoopFrame(long nanos, long period) {
        driveLocked(Call.LOOP_FRAME, nanos, period);
    }

    public List<SystemState> systems() {
        return schedule.systemStates;
    }

    /** Precedes a restore, which may yet be refused. No send from before a failure may outlive it. */
    public void beginRestore() {
        if (unsettled) {
            settleFailure();
        }
        interceptor().restoreBegins();
    }

    /** Follows a restore, which also ends a failure. The function replaces the entities in waiting sends. */
    public void endRestore(boolean hadStarted, UnaryOperator<Object> replacement) {
        started = hadStarted;
        inbox.replaceEntities(replacement);
        inbox.reopen();
        failure = null;
        failedInFrame = false;
        try {
            // A type that has become a relation since the snapshot may point at the dead.
            if (!state.relations.all().isEmpty()) {
                runAfterRestore(world -> state.applier.afterDirectChange());
            }
            afterRestore.forEach(this::runAfterRestore);
        } finally {
            interceptor().restored();
        }
    }

    private void runAfterRestore(Consumer<World> listener) {
        try {
            threads.workers.adoptContextLoader();
            state.applier.run(listener);
        } catch (Throwable thrown) {
            state.failures.report("afterRestore", thrown);
        }
    }

    InputInterceptor interceptor() {
        return schedule.interceptor;
    }

    public boolean hasStarted() {
        return started;
    }

    boolean isFrameOpen() {
        return frame.isOpen;
    }

    public boolean isClosing() {
        return closeRequested;
    }

    /** Whether another thread is closing the app, and needs no more than time to finish. */
    public boolean isClosingElsewhere() {
        return closeRequested && !closed && !frame.isOpen && state.lock.holder() != Thread.currentThread();
    }

    /** Of a whole frame's time, {@code leastCap} counts whatever the catch-up cap. */
    public void drive(Call call, long nanos, long leastCap) {
        try {
            takeLockAndDrive(call, nanos, leastCap);
        } catch (InternalError wrapper) {
            throw unwrapped(wrapper);
        }
    }

    /** The JDK wraps a full heap in this when it links a lambda, as it may while an app clears up after a failure. */
    private static Error unwrapped(InternalError wrapper) {
        if (wrapper.getCause() instanceof InternalError inner) {
            return unwrapped(inner);
        }
        return wrapper.getCause() instanceof VirtualMachineError exhausted ? exhausted : wrapper;
    }

    private void takeLockAndDrive(Call call, long nanos, long leastCap) {
        Thread driver = Thread.currentThread();
        if (!state.lock.tryTake()) {
            throw busy();
        }
        try {
            if (!closed) {
                loopSlot.requireFree();
            }
            driveLocked(call, nanos, leastCap);
        } finally {
            try {
                release();
            } finally {
                // Only if the stack overflowed on the way into the release.
                if (state.lock.holder == driver) {
                    state.lock.holder = null;
                }
            }
        }
        // A closer who just missed the frame's opening holds the lock for an instant, which must not break that frame.
        while (frame.isOpen && closers.get() > 0) {
            Thread.onSpinWait();
        }
    }

    void release() {
        if (unsettled || (closeRequested && !closed && !frame.isOpen)) {
            state.lock.requestDeferredWork();
        }
        state.lock.release();
    }

    private IllegalStateException busy() {
        return new IllegalStateException("The app is already being driven or changed, by "
                + (state.lock.holder() == Thread.currentThread() ? "this very thread" : "another thread")
                + ". Drive it from one thread at a time, and never from its own systems or observers.");
    }

    private void driveLocked(Call call, long nanos, long leastCap) {
        requireDrivable(call);
        boolean inStartup = false;
        try {
            interceptor().drivingBegins();
            threads.workers.adoptContextLoader();
            if (!started) {
                inStartup = true;
                started = true;
                interceptor().startupBegins();
                schedule.runStartup();
                inStartup = false;
            }
            frame.perform(call, nanos, leastCap);
        } catch (Throwable thrown) {
            if (inStartup || frame.isOpen) {
                // Half a frame cannot be taken up again. These are bare assignments, as the stack or heap may be full.
                failedInFrame = true;
                unsettled = true;
                frame.isOpen = false;
                if (state.failures.cause == null) {
                    state.failures.cause = thrown;
                }
                state.failures.rethrowFatal();
            }
            throw thrown;
        } finally {
            schedule.leave();
            interceptor().drivingEnds(state.failures.hasStopped());
        }
        if (call != Call.START && !frame.isOpen) {
            betweenFrames.runWaiting();
        }
    }

    private void requireDrivable(Call call) {
        state.failures.requireNone("runs no more frames");
        if (closed) {
            throw new IllegalStateException("The app is closed, so it runs no more frames. Build another.");
        }
        if (frame.isOpen && call != Call.START && call != Call.FIXED_STEP && call != Call.END_FRAME) {
            throw new IllegalStateException("A frame that the host began is still open. Call endFrame() first.");
        }
    }

    public void setSpeed(double speed) {
        // Checked first, or a recording would take a refused speed for a change of the world.
        double checked = TimeSettings.DEFAULT.withSpeed(speed).speed();
        state.access.change(() -> {
            state.app
                    .storage()
                    .resources
                    .insert(TimeSettings.class, clocks.settings().withSpeed(checked));
            interceptor().speedSet(checked);
        });
    }

    public void setPaused(boolean paused) {
        state.access.change(() -> {
            clocks.hostPaused = paused;
            interceptor().pausedSet(paused);
        });
    }

    @Override
    public void enabledSet(String name, boolean enabled) {
        interceptor().enabledSet(name, enabled);
    }

    public boolean isPaused() {
        return clocks.hostPaused;
    }

    @Override
    public void runOnDemand(Stage stage) {
        schedule.runOnDemand(stage);
    }

    @Override
    public void close() {
        closeRequested = true;
        // Whoever ends an open frame clears that flag and then reads this one, so one of the two asks for the deferred
        // work.
        if (closed || frame.isOpen) {
            return;
        }
        closers.incrementAndGet();
        try {
            if (!frame.isOpen) {
                state.lock.requestDeferredWork();
            }
        } finally {
            closers.decrementAndGet();
        }
    }

    public @Nullable SystemFailure failure() {
        return failure;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Clears up after a failure, and closes if that was asked for. If it throws, the next call goes on with it. */
    private void settle() {
        settleFailure();
        if (closeRequested && !closed && !frame.isOpen) {
            try {
                runShutdownOnce();
            } finally {
                schedule.leave();
                inbox.abandon(started ? "the app failed" : "the app closed before it started", state.failures.fatal());
                threads.release();
                state.tasks.close();
                try {
                    interceptor().closed();
                } finally {
                    closed = true;
                }
            }
        }
    }

    private void settleFailure() {
        if (state.failures.hasStopped()) {
            frame.isOpen = false;
            unsettled = true;
            failure = state.failures.fatal();
            inbox.abandon("the app failed", failure);
            unsettled = false;
        }
    }

    private void runShutdownOnce() {
        if (!started && startPromised && !state.failures.hasStopped()) {
            driveLocked(Call.START, 0, 0);
        }
        if (started && !shutdownBegan && !state.failures.hasStopped()) {
            shutdownBegan = true;
            threads.workers.adoptContextLoader();
            interceptor().shutdownBegins();
            schedule.runShutdown();
        }
    }
}
