package dev.heddle.time;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Counts the time that it is ticked by. It is mutable and not thread-safe: change it only under write access. */
public final class Stopwatch {
    private long elapsed;
    private boolean paused;

    /** A running stopwatch at 0. */
    public Stopwatch() {}

    /** Adds time, unless paused, and returns this stopwatch. A negative delta counts as 0. */
    public Stopwatch tick(Duration delta) {
        long sum = elapsed + Math.max(0, TimeUnit.NANOSECONDS.convert(delta));
        if (!paused) {
            elapsed = sum < 0 ? Long.MAX_VALUE : sum;
        }
        return this;
    }

    /** The time counted since the last reset. */
    public Duration elapsed() {
        return Duration.ofNanos(elapsed);
    }

    /** Makes it ignore ticks, or count them again. */
    public void setPaused(boolean paused) {
        this.paused = paused;
    }

    /** Whether it ignores ticks. */
    public boolean isPaused() {
        return paused;
    }

    /** Goes back to 0, and stays paused if it was. */
    public void reset() {
        elapsed = 0;
    }

    /** Snapshots find this and {@link #load} by name, and files hold the array, whose layout must never change. */
    static long[] save(Stopwatch watch) {
        return new long[] {watch.elapsed, watch.paused ? 1 : 0};
    }

    static Stopwatch load(long[] saved) {
        Stopwatch watch = new Stopwatch();
        watch.elapsed = Math.max(0, saved[0]);
        watch.paused = saved[1] != 0;
        return watch;
    }

    @Override
    public String toString() {
        return "Stopwatch[" + elapsed() + (paused ? ", paused]" : "]");
    }
}
