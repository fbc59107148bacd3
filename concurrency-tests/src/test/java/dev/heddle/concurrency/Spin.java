package dev.heddle.concurrency;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/** Waits without parking, which would take far longer than the races last. */
public final class Spin {
    private static final int SPINS_BETWEEN_YIELDS = 256;

    private Spin() {}

    @SuppressWarnings("ThreadPriorityCheck") // On a busy machine, the other actor may need this core.
    public static void until(BooleanSupplier condition) {
        for (int spins = 1; !condition.getAsBoolean(); spins++) {
            if (spins % SPINS_BETWEEN_YIELDS == 0) {
                Thread.yield();
            } else {
                Thread.onSpinWait();
            }
        }
    }

    /** Waits for a random time, so that over many samples a short action meets every step of a long one. */
    public static void upTo(long nanos) {
        long end = System.nanoTime() + ThreadLocalRandom.current().nextLong(nanos);
        until(() -> System.nanoTime() - end >= 0);
    }
}
