package dev.heddle.internal.profiler;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.plan.AppPlan;
import dev.heddle.internal.profiler.analysis.Totals;
import dev.heddle.internal.profiler.meter.FrameMeter;
import dev.heddle.internal.profiler.meter.FrameTrace;
import dev.heddle.internal.profiler.meter.StageRun;
import dev.heddle.internal.profiler.meter.Subject;
import dev.heddle.internal.profiler.report.AppProfile;
import dev.heddle.internal.text.Warning;
import dev.heddle.internal.text.Words;
import dev.heddle.profile.FrameListener;
import dev.heddle.profile.Profile;
import dev.heddle.profile.Profiler;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Profiler}.
 *
 * <p>Any thread may flip the switch, which the driver reads as a frame begins. The meter of that frame belongs to the
 * holder of the driver lock. The totals are guarded by a lock, which the driver takes once a frame and a reader only to
 * copy them.
 */
public final class AppProfiler implements Profiler {
    private final int lanes;
    private final LongSupplier clock;
    private final LongSupplier inboxRefusals;
    private final Supplier<AppPlan> plan;
    private final List<FrameListener> listeners = new CopyOnWriteArrayList<>();
    private final Warning listenerFailed = new Warning();
    private final Consumer<StageRun> overflow = this::add;
    private final Object lock = new Object();

    private volatile boolean on;

    /** Null until a measured stage has run. */
    private volatile @Nullable Subject subject;

    private @Nullable Totals totals;
    private long refusalsSeen;

    private @Nullable FrameMeter meter;

    /** The meter of a frame that a host has begun, between its driving calls. */
    private @Nullable FrameMeter paused;

    public AppProfiler(int lanes, LongSupplier clock, LongSupplier inboxRefusals, Supplier<AppPlan> plan) {
        this.lanes = lanes;
        this.clock = clock;
        this.inboxRefusals = inboxRefusals;
        this.plan = plan;
    }

    @Override
    public void start() {
        FrameMeter.rehearse();
        synchronized (lock) {
            if (!on) {
                takeRefusals();
                on = true;
            }
        }
    }

    @Override
    public void stop() {
        on = false;
    }

    @Override
    public boolean isRunning() {
        return on;
    }

    @Override
    public void reset() {
        synchronized (lock) {
            totals = null;
            takeRefusals();
        }
    }

    @Override
    public Profile profile() {
        AppPlan described = plan.get();
        Subject known = subject;
        Subject.Facts facts = known == null ? Subject.Facts.NONE : known.facts();
        synchronized (lock) {
            return new AppProfile(described, totals().copy(described.graphs(), facts));
        }
    }

    @Override
    public void addListener(FrameListener listener) {
        listeners.add(requireNonNull(listener, "The listener is null."));
    }

    @Override
    public void removeListener(FrameListener listener) {
        listeners.remove(requireNonNull(listener, "The listener is null."));
    }

    /** What measures the running frame, if anything does. */
    public @Nullable FrameMeter meter() {
        return meter;
    }

    public void beginFrame(long number) {
        paused = null;
        setMeter(on ? new FrameMeter(number, lanes, clock, overflow) : null);
    }

    private void setMeter(@Nullable FrameMeter next) {
        if (next == meter) {
            return;
        }
        if (subject == null && meter != null) {
            subject = meter.subject();
        }
        meter = next;
        Subject known = subject;
        if (known != null) {
            known.setMeter(next);
        }
    }

    /** Follows every driving call. */
    public void pause() {
        if (meter != null) {
            meter.pause();
            paused = meter;
            setMeter(null);
        }
    }

    /** Precedes a driving call that goes on with an open frame. */
    public void resume() {
        if (paused != null) {
            paused.resume();
            setMeter(paused);
            paused = null;
        }
    }

    public void endFrame() {
        FrameMeter ending = meter;
        if (ending != null) {
            setMeter(null);
            FrameTrace frame;
            synchronized (lock) {
                frame = ending.end(takeRefusals());
                totals().add(frame);
            }
            listeners.forEach(listener -> tell(listener, frame));
        }
    }

    private void add(StageRun stage) {
        synchronized (lock) {
            totals().add(stage);
        }
    }

    private void tell(FrameListener listener, FrameTrace frame) {
        try {
            listener.frameEnded(frame);
        } catch (Exception thrown) {
            listenerFailed.log(
                    () -> "A frame listener threw " + Words.plain(thrown.toString()) + ". The app goes on.", thrown);
        }
    }

    private Totals totals() {
        if (totals == null) {
            totals = new Totals(lanes);
        }
        return totals;
    }

    private long takeRefusals() {
        long before = refusalsSeen;
        refusalsSeen = inboxRefusals.getAsLong();
        return refusalsSeen - before;
    }
}
