package dev.heddle.bench.jmh.schedule;

import java.util.concurrent.atomic.AtomicLongArray;

/** A number that one thread writes and others watch, on a cache line of its own. */
final class PaddedCounter {
    /** Longs in two cache lines, as processors fetch lines in pairs. */
    static final int PADDING = 16;

    private final AtomicLongArray slots = new AtomicLongArray(PADDING + 1 + PADDING);

    long getAcquire() {
        return slots.getAcquire(PADDING);
    }

    void setRelease(long value) {
        slots.setRelease(PADDING, value);
    }

    /** Spins until the number differs from this one, and returns it. */
    long awaitChange(long from) {
        long value;
        while ((value = getAcquire()) == from) {
            Thread.onSpinWait();
        }
        return value;
    }
}
