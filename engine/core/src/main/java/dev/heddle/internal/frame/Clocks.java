package dev.heddle.internal.frame;

import static java.util.Objects.requireNonNull;

import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.time.Time;
import dev.heddle.time.TimeSettings;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The one implementation of {@link Time}. The driver advances it between stages, and systems only read it. */
public final class Clocks implements Time {
    /**
     * In place of a least cap, it marks a frame that is exactly one step long, whatever the cap and the speed. Logs
     * hold it.
     */
    public static final long ONE_STEP = -1;

    private static final double NANOS_PER_SECOND = 1e9;

    private final ResourceSlot settingsSlot;
    public final LongSupplier wallClock;
    private TimeSettings settings;
    boolean hostPaused;
    private final boolean hasOwnCap;
    private boolean wallClockRead;

    /** How long the wall clock has stood still for a debugger. */
    private long stoppedNanos;

    private long wallReading;

    private long frame;
    private long steps;
    private long realDelta;
    private long realElapsed;
    private long virtualDelta;
    private long virtualElapsed;
    private long fixedDelta;
    private long fixedElapsed;
    private long leftOver;
    private long dropped;
    private boolean inFixedStage;

    /** Saves systems an allocation. They race to set it, which is harmless: it is immutable and checked on use. */
    private Duration latestDelta = Duration.ZERO;

    Clocks(ResourceSlot settingsSlot, LongSupplier wallClock, boolean hasOwnCap) {
        this.hasOwnCap = hasOwnCap;
        this.settingsSlot = settingsSlot;
        this.wallClock = () -> wallClock.getAsLong() - stoppedNanos;
        settings = (TimeSettings) requireNonNull(settingsSlot.value());
    }

    /** A duration in nanoseconds: 0 if it is negative, and the most that fits if it is too long. */
    static long nanosOf(Duration duration) {
        return Math.max(0, TimeUnit.NANOSECONDS.convert(requireNonNull(duration, "The duration is null.")));
    }

    /** Takes in what systems have set. Without the resource, the last settings stand. */
    @SuppressWarnings("ReferenceEquality") // It only spares each stage the collector's write barrier.
    void readSettings() {
        if (settingsSlot.value() instanceof TimeSettings current && current != settings) {
            settings = current;
        }
    }

    TimeSettings settings() {
        readSettings();
        return settings;
    }

    /** The time on the app's own clock since the last frame began, or 0 the first time. */
    long readWallClock() {
        long now = wallClock.getAsLong();
        long delta = wallClockRead ? Math.max(0, now - wallReading) : 0;
        wallClockRead = true;
        wallReading = now;
        return delta;
    }

    /** Keeps a frame with a given delta out of the next frame by the clock. */
    void skipWallClock() {
        if (wallClockRead) {
            readWallClock();
        }
    }

    /**
     * The step, if it is longer than a catch-up cap that nobody chose, and otherwise 0. Such a cap would drop most of
     * each step's time.
     */
    long stepOverDefaultCap() {
        Duration cap = settings().catchUpCap();
        return !hasOwnCap && settings.fixedStep().compareTo(cap) > 0 && cap.equals(TimeSettings.DEFAULT.catchUpCap())
                ? nanosOf(settings.fixedStep())
                : 0;
    }

    /** The last stage's extra run belongs to no frame, so no time passes in it. */
    void stop() {
        realDelta = 0;
        virtualDelta = 0;
        dropped = 0;
    }

    /** Begins a frame, of whose real time {@code leastCap} counts whatever the catch-up cap. */
    void beginFrame(long realNanos, boolean accumulates, long leastCap) {
        readSettings();
        frame++;
        realDelta = realNanos;
        realElapsed = plus(realElapsed, realNanos);
        boolean isExact = leastCap == ONE_STEP;
        long counted = isExact ? realNanos : Math.min(realNanos, Math.max(leastCap, nanosOf(settings.catchUpCap())));
        dropped = isPaused() ? 0 : realNanos - counted;
        virtualDelta =
                isPaused() ? 0 : isExact || settings.speed() == 1 ? counted : Math.round(counted * settings.speed());
        virtualElapsed = plus(virtualElapsed, virtualDelta);
        leftOver = accumulates && !isExact ? plus(leftOver, virtualDelta) : leftOver;
    }

    /** Takes a step out of the accumulator and returns its length, or 0 if none is due. */
    long takeStep() {
        long step = nanosOf(settings().fixedStep());
        if (isPaused() || leftOver < step) {
            return 0;
        }
        leftOver -= step;
        return step;
    }

    /** Keeps a step that a pause cut short for the pause's end. If it has ended already, the frame would never end. */
    void returnStepIfPaused(long step) {
        readSettings();
        if (isPaused()) {
            leftOver += step;
        }
    }

    void beginFixedStages(long stepNanos) {
        steps++;
        fixedDelta = stepNanos;
        fixedElapsed = plus(fixedElapsed, stepNanos);
    }

    void beginStage(boolean fixed) {
        readSettings();
        inFixedStage = fixed;
    }

    public ClockReadings save() {
        return new ClockReadings(
                frame,
                steps,
                realDelta,
                realElapsed,
                virtualDelta,
                virtualElapsed,
                fixedDelta,
                fixedElapsed,
                leftOver,
                dropped,
                hostPaused,
                settings());
    }

    /** The next frame by the wall clock then has a delta of 0, as a first one does. */
    public void load(ClockReadings saved) {
        frame = saved.frame();
        steps = saved.steps();
        realDelta = saved.realDelta();
        realElapsed = saved.realElapsed();
        virtualDelta = saved.virtualDelta();
        virtualElapsed = saved.virtualElapsed();
        fixedDelta = saved.fixedDelta();
        fixedElapsed = saved.fixedElapsed();
        leftOver = saved.leftOver();
        dropped = saved.dropped();
        hostPaused = saved.hostPaused();
        settings = saved.settings();
        wallClockRead = false;
    }

    private static long plus(long total, long more) {
        long sum = total + more;
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    @Override
    public Duration delta() {
        long nanos = inFixedStage ? fixedDelta : virtualDelta;
        Duration delta = latestDelta;
        if (delta.toNanos() != nanos) {
            delta = Duration.ofNanos(nanos);
            latestDelta = delta;
        }
        return delta;
    }

    @Override
    public boolean isInFixedStage() {
        return inFixedStage;
    }

    @Override
    public float deltaSeconds() {
        return (float) ((inFixedStage ? fixedDelta : virtualDelta) / NANOS_PER_SECOND);
    }

    @Override
    public Duration elapsed() {
        return Duration.ofNanos(inFixedStage ? fixedElapsed : virtualElapsed);
    }

    @Override
    public Duration realDelta() {
        return Duration.ofNanos(realDelta);
    }

    @Override
    public Duration realElapsed() {
        return Duration.ofNanos(realElapsed);
    }

    @Override
    public Duration virtualDelta() {
        return Duration.ofNanos(virtualDelta);
    }

    @Override
    public Duration virtualElapsed() {
        return Duration.ofNanos(virtualElapsed);
    }

    @Override
    public Duration fixedElapsed() {
        return Duration.ofNanos(fixedElapsed);
    }

    @Override
    public Duration leftOver() {
        return Duration.ofNanos(leftOver);
    }

    @Override
    public double leftOverFraction() {
        return (double) leftOver / nanosOf(settings.fixedStep());
    }

    @Override
    public Duration dropped() {
        return Duration.ofNanos(dropped);
    }

    @Override
    public long frame() {
        return frame;
    }

    @Override
    public long steps() {
        return steps;
    }

    @Override
    public boolean isPaused() {
        return hostPaused || settings.paused();
    }

    /** Runs code whose time the wall clock leaves out. */
    public void stopDuring(Runnable code) {
        long start = wallClock.getAsLong();
        try {
            code.run();
        } finally {
            long passed = wallClock.getAsLong() - start;
            stoppedNanos += passed;
        }
    }
}
