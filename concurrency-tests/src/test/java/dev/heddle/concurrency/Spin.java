package dev.heddle.concurrency;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits without parking, which would take far longer than the races last. */
public final class Spin {
    private static final int SPINS_BETWEEN_YIELDS = 256;
    private static final long SPREAD_NANOS = 4_000;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

    private Spin() {}

    @SuppressWarnings("ThreadPriorityCheck") // On a busy machine, the other actor may need this core.
    public static void until(BooleanSupplier condition) {
        long deadline = 0;
        for (long spins = 1; !condition.getAsBoolean(); spins++) {
            if (spins % SPINS_BETWEEN_YIELDS == 0) {
                if (spins == SPINS_BETWEEN_YIELDS) {
                    deadline = System.nanoTime() + PATIENCE_NANOS;
                } else if (System.nanoTime() - deadline > 0) {
                    giveUp();
                }
                Thread.yield();
            } else {
                Thread.onSpinWait();
            }
        }
    }

    /** Waits for a random time, so that over many samples a short action meets every step of a long one. */
    public static void upTo(long nanos) {
        between(0, nanos);
    }

    /** Waits for about as long as another thread spins, so that over many samples it meets the steps that follow. */
    public static void around(long nanos) {
        between(nanos - SPREAD_NANOS, nanos + 2 * SPREAD_NANOS);
    }

    private static void between(long leastNanos, long mostNanos) {
        long end = System.nanoTime() + ThreadLocalRandom.current().nextLong(leastNanos, mostNanos);
        until(() -> System.nanoTime() - end >= 0);
    }

    /** Ends the forked JVM, which fails the test. While it sizes a test, jcstress waits for a stuck actor for ever. */
    private static void giveUp() {
        System.err.println("Gave up waiting: the other actor has hung or thrown.");
        Thread.dumpStack();
        Runtime.getRuntime().halt(1);
    }
}
