package dev.heddle.scheduler;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread wait for a condition on volatile state: it spins briefly, then parks.
 *
 * <p>No wake-up is lost. The waiter writes {@code parked} and then reads the condition; a signaller makes the condition
 * true and then reads {@code parked}. All four accesses are volatile, so at least one of the two sees the other.
 */
final class Wait {
    /** Waking from a park takes tens of microseconds, which short jobs cannot afford. */
    static final long SPIN_NANOS = 100_000;

    private static final int SPINS_BETWEEN_YIELDS = 64;

    private final BooleanSupplier condition;
    private volatile @Nullable Thread parked;

    Wait(BooleanSupplier condition) {
        this.condition = condition;
    }

    /** Returns once the condition has held. An interrupt does not end the wait, and stays set. */
    void await() {
        if (spinUntil(condition, SPIN_NANOS)) {
            return;
        }
        boolean interrupted = false;
        parked = Thread.currentThread();
        while (!condition.getAsBoolean()) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        parked = null;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    boolean isParked() {
        return parked != null;
    }

    void signal() {
        Thread waiter = parked;
        if (waiter != null) {
            LockSupport.unpark(waiter);
        }
    }

    /** Whether the condition held within the given time. */
    @SuppressWarnings("ThreadPriorityCheck") // With more threads than cores, the awaited one needs this core.
    static boolean spinUntil(BooleanSupplier condition, long nanos) {
        if (condition.getAsBoolean()) {
            return true;
        }
        long start = System.nanoTime();
        do {
            for (int spin = 0; spin < SPINS_BETWEEN_YIELDS; spin++) {
                Thread.onSpinWait();
                if (condition.getAsBoolean()) {
                    return true;
                }
            }
            Thread.yield();
        } while (System.nanoTime() - start < nanos);
        return false;
    }
}
