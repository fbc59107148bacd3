package dev.heddle.concurrency;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets two threads go on at the same moment, once. Left alone, the quicker actor runs many samples ahead.
 *
 * <p>It orders what came before it, so the writes that a test is about must come after it.
 */
public final class Meeting {
    private final AtomicInteger arrived = new AtomicInteger();

    public void attend() {
        arrived.incrementAndGet();
        Spin.until(() -> arrived.get() >= 2);
    }
}
