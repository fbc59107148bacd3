package dev.heddle.scheduler;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * An atomic number with a cache line to itself. Threads that write one counter then never take the line from those that
 * use another. The JVM lays a superclass's fields out first, so the padding on each side needs a class of its own.
 */
@SuppressWarnings("unused") // The padding is there for its size.
final class Counter extends CounterValue {
    private static final AtomicLongFieldUpdater<CounterValue> VALUE =
            AtomicLongFieldUpdater.newUpdater(CounterValue.class, "value");

    private long after1;
    private long after2;
    private long after3;
    private long after4;
    private long after5;
    private long after6;
    private long after7;

    long get() {
        return value;
    }

    /** A release: a thread that reads the new value sees what this one did before. */
    void publish(long newValue) {
        VALUE.lazySet(this, newValue);
    }

    void set(long newValue) {
        value = newValue;
    }

    long addAndGet(long delta) {
        return VALUE.addAndGet(this, delta);
    }

    boolean compareAndSet(long expected, long newValue) {
        return VALUE.compareAndSet(this, expected, newValue);
    }
}

abstract class CounterValue extends CounterPadding {
    volatile long value;
}

@SuppressWarnings("unused")
abstract class CounterPadding {
    private long before1;
    private long before2;
    private long before3;
    private long before4;
    private long before5;
    private long before6;
}
