package dev.heddle.internal.frame;

import dev.heddle.internal.frame.Engine.Call;
import dev.heddle.internal.text.Warning;
import java.time.Duration;

/** Turns each driving call into the parts of a frame, and moves the clocks. It is for the holder of the driver lock. */
final class FrameRunner {

    /** Whether a frame has begun and not ended. Any thread may read it. The engine clears it after a failure. */
    volatile boolean isOpen;

    private final Clocks clocks;
    private final Schedule schedule;
    private final Warning longAdvances = new Warning();

    FrameRunner(Clocks clocks, Schedule schedule) {
        this.clocks = clocks;
        this.schedule = schedule;
    }

    /** Of a whole frame's time, {@code leastCap} counts whatever the catch-up cap. */
    void perform(Call call, long nanos, long leastCap) {
        if (isOpen) {
            schedule.profiler.resume();
        }
        switch (call) {
            case START -> {}
            case UPDATE -> runWholeFrame(clocks.readWallClock(), clocks.stepOverDefaultCap());
            case ADVANCE, LOOP_FRAME, LOGGED_FRAME -> {
                clocks.skipWallClock();
                long step = call == Call.LOGGED_FRAME ? 0 : clocks.stepOverDefaultCap();
                if (call == Call.ADVANCE && step > 0 && nanos > step) {
                    longAdvances.log(() -> "A frame was advanced by " + Duration.ofNanos(nanos)
                            + ", but counts only one step of " + Duration.ofNanos(step)
                            + ". Advance by a step at a time, or raise the builder's catchUpCap.");
                }
                runWholeFrame(nanos, Math.max(leastCap, step));
            }
            case SIMULATED_STEP -> {
                clocks.skipWallClock();
                long step = Clocks.nanosOf(clocks.settings().fixedStep());
                openFrame(step, true, Clocks.ONE_STEP);
                schedule.runStep(step);
                finishFrame();
            }
            case BEGIN_FRAME -> {
                clocks.skipWallClock();
                openFrame(nanos, false, 0);
            }
            case FIXED_STEP -> {
                openFrameIfNeeded();
                schedule.interceptor.hostStepBegins(nanos);
                schedule.runStep(nanos);
            }
            case END_FRAME -> {
                openFrameIfNeeded();
                finishFrame();
            }
        }
    }

    private void runWholeFrame(long realNanos, long leastCap) {
        openFrame(realNanos, true, leastCap);
        for (long step = clocks.takeStep(); step > 0; step = clocks.takeStep()) {
            if (!schedule.runStep(step)) {
                clocks.returnStepIfPaused(step);
            }
        }
        finishFrame();
    }

    private void openFrameIfNeeded() {
        if (!isOpen) {
            openFrame(clocks.readWallClock(), false, 0);
        }
    }

    private void openFrame(long realNanos, boolean accumulates, long leastCap) {
        isOpen = true;
        clocks.beginFrame(realNanos, accumulates, leastCap);
        schedule.interceptor.frameBegins(clocks.frame(), realNanos, accumulates, leastCap);
        schedule.runPrefix();
    }

    private void finishFrame() {
        schedule.runSuffix();
        isOpen = false;
        schedule.interceptor.frameEnded();
        schedule.profiler.endFrame();
    }
}
