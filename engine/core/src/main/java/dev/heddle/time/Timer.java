package dev.heddle.time;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Counts the time that it is ticked by towards a duration. It is mutable and not thread-safe: change it only under
 * write access.
 */
public final class Timer {
    private final long duration;
    private final boolean repeating;
    private long elapsed;
    private boolean finished;
    private boolean paused;
    private int completions;

    private Timer(Duration duration, boolean repeating) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("The timer's duration is " + duration + "; give 0 or more.");
        }
        this.duration = TimeUnit.NANOSECONDS.convert(duration);
        this.repeating = repeating;
    }

    /**
     * A timer that finishes once, and stays finished until it is reset.
     *
     * @throws IllegalArgumentException if the duration is negative
     */
    public static Timer once(Duration duration) {
        return new Timer(duration, false);
    }

    /**
     * A timer that starts again each time it completes, and carries over the excess.
     *
     * @throws IllegalArgumentException if the duration is negative
     */
    public static Timer repeating(Duration duration) {
        return new Timer(duration, true);
    }

    /** Adds time, unless paused, and returns this timer. A negative delta counts as 0. */
    public Timer tick(Duration delta) {
        long nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(delta));
        long remaining = duration - elapsed;
        completions = 0;
        if (paused || (finished && !repeating)) {
            finished &= !repeating;
        } else if (nanos < remaining) {
            elapsed += nanos;
            finished = false;
        } else {
            complete(nanos - remaining);
        }
        return this;
    }

    private void complete(long excess) {
        finished = true;
        if (!repeating) {
            completions = 1;
            elapsed = duration;
        } else if (duration == 0) {
            completions = Integer.MAX_VALUE;
        } else {
            completions = (int) Math.min(Integer.MAX_VALUE - 1, excess / duration) + 1;
            elapsed = excess % duration;
        }
    }

    /** Whether a one-shot timer has reached its duration, or a repeating one did so in the latest tick. */
    public boolean isFinished() {
        return finished;
    }

    /** Whether it reached its duration in the latest tick. */
    public boolean justFinished() {
        return completions > 0;
    }

    /** How often it reached its duration in the latest tick, up to {@link Integer#MAX_VALUE}. */
    public int completions() {
        return completions;
    }

    /** The time that it counts towards. */
    public Duration duration() {
        return Duration.ofNanos(duration);
    }

    /** The time counted in the present round, never more than the duration. */
    public Duration elapsed() {
        return Duration.ofNanos(elapsed);
    }

    /** The duration less the elapsed time. */
    public Duration remaining() {
        return Duration.ofNanos(duration - elapsed);
    }

    /** The elapsed time over the duration, from 0 to 1. It is 1 for a duration of 0. */
    public double fraction() {
        return duration == 0 ? 1 : (double) elapsed / duration;
    }

    /** Makes it ignore ticks, or count them again. A paused timer has not just finished. */
    public void setPaused(boolean paused) {
        this.paused = paused;
        completions = paused ? 0 : completions;
    }

    /** Whether it ignores ticks. */
    public boolean isPaused() {
        return paused;
    }

    /** Clears the elapsed time and the finish, and stays paused if it was. */
    public void reset() {
        elapsed = 0;
        finished = false;
        completions = 0;
    }

    /** Snapshots find this and {@link #load} by name, and files hold the array, whose layout must never change. */
    static long[] save(Timer timer) {
        return new long[] {
            timer.duration,
            timer.repeating ? 1 : 0,
            timer.elapsed,
            timer.finished ? 1 : 0,
            timer.paused ? 1 : 0,
            timer.completions
        };
    }

    static Timer load(long[] saved) {
        Timer timer = new Timer(Duration.ofNanos(saved[0]), saved[1] != 0);
        timer.elapsed = Math.max(0, Math.min(timer.duration, saved[2]));
        timer.finished = saved[3] != 0;
        timer.paused = saved[4] != 0;
        timer.completions = Math.toIntExact(Math.max(0, saved[5]));
        return timer;
    }

    @Override
    public String toString() {
        return "Timer[" + elapsed() + " of " + duration() + (repeating ? ", repeating" : "")
                + (paused ? ", paused]" : "]");
    }
}
