package dev.heddle.internal.world;

import static java.util.Objects.requireNonNull;

import dev.heddle.SystemFailure;
import dev.heddle.internal.command.Backlog;
import dev.heddle.internal.command.Cascade;
import dev.heddle.internal.profiler.meter.FrameMeter;
import dev.heddle.internal.profiler.meter.ObserverMeter;
import dev.heddle.internal.profiler.meter.RunMeter;
import dev.heddle.internal.run.RunContext;
import dev.heddle.internal.storage.Tick;
import dev.heddle.scheduler.WorkerGroup;
import org.jspecify.annotations.Nullable;

/** Runs observers, one at a time on the driver, and schedules their commands ahead of all others. */
final class Notifier {
    /** Direct calls nest on the Java stack, so they get a limit that any usual stack can hold. */
    private static final int MAX_DIRECT_NESTING = 100;

    /**
     * How far past either limit Heddle's own observers still run, also in a cascade that is being dropped. They mend
     * what a change has broken, such as the two sides of a link, and need only a few levels for that.
     */
    private static final int LEVELS_FOR_OWN_OBSERVERS = 16;

    private final WorldState state;
    private final DirectAccess access;
    private final Tick now;
    private final Backlog backlog;
    private final Cascade cascade;
    private final int cascadeLimit;

    /**
     * Set when a cascade passes its limit. Its observers and commands are then dropped, or one that branches would
     * never end.
     */
    private boolean cascadeBroken;

    Notifier(WorldState state, Backlog backlog, Cascade cascade, int cascadeLimit) {
        this.state = state;
        access = state.access;
        now = state.app.storage().now;
        this.backlog = backlog;
        this.cascade = cascade;
        this.cascadeLimit = cascadeLimit;
    }

    /** Notifies the observers of an event, or if it is null, those of the latest structural change. */
    void notifyOf(@Nullable Object event) {
        int mark = backlog.mark();
        try {
            if (event != null) {
                for (Observer observer : state.observers.of(event.getClass())) {
                    notifyOne(observer, event);
                }
            } else {
                state.lifecycles.lifecycleQueue.deliverNew(this::notifyOne);
            }
        } catch (SystemFailure fatal) {
            state.applier.dropAbove(mark);
            throw fatal;
        }
        backlog.scheduleAbove(mark);
    }

    private void notifyOne(Observer observer, Object event) {
        cascadeBroken &= cascade.depth() > 0;
        int depth = cascade.depth();
        int extraLevels = observer.isHeddlesOwn() ? LEVELS_FOR_OWN_OBSERVERS : 0;
        boolean nestsTooDeep = state.applier.directNesting() - extraLevels > MAX_DIRECT_NESTING;
        boolean isPastLimit = depth - extraLevels >= cascadeLimit || nestsTooDeep;
        if (cascadeBroken && (isPastLimit || !observer.isHeddlesOwn())) {
            return;
        }
        String name = observer.context().name();
        int mark = backlog.mark();
        cascade.enter(depth + 1, name);
        FrameMeter frame = state.observers.meter;
        Throwable failure = isPastLimit
                ? breakCascade(nestsTooDeep)
                : frame == null ? run(observer, event) : runMeasured(observer, event, frame);
        backlog.sortAbove(mark);
        cascade.returnTo(depth);
        if (failure != null || cascadeBroken) {
            state.applier.dropAbove(mark);
        }
        if (isPastLimit) {
            state.failures.report(name, requireNonNull(failure));
        } else if (failure != null || observer.context().faults().hasSkippedAny()) {
            state.failures.noteRun(observer.context(), failure, event);
            state.failures.rethrowFatal();
        }
    }

    private @Nullable Throwable run(Observer observer, Object event) {
        Throwable thrown = null;
        access.begin(observer.context(), WorkerGroup.DRIVER_LANE, now.advance());
        try {
            observer.body().accept(event);
        } catch (Throwable fromObserver) {
            thrown = fromObserver;
        }
        now.advance();
        return access.end(observer.context(), thrown);
    }

    private @Nullable Throwable runMeasured(Observer observer, Object event, FrameMeter frame) {
        RunContext context = observer.context();
        // It has a meter already if it has set itself off.
        RunMeter outer = context.meter();
        ObserverMeter meter = frame.beginObserver(context.name());
        context.setMeter(meter);
        try {
            return run(observer, event);
        } finally {
            context.setMeter(outer);
            meter.end();
        }
    }

    private IllegalStateException breakCascade(boolean direct) {
        cascadeBroken = true;
        backlog.dropCascade(state.applier);
        return new IllegalStateException("Observers set each other off past the cascade limit of "
                + (direct ? MAX_DIRECT_NESTING + " for direct calls" : cascadeLimit) + ": " + cascade
                + ". Break the chain or, if it does end, "
                + (direct ? "use commands instead of the World." : "raise the builder's cascadeLimit."));
    }
}
