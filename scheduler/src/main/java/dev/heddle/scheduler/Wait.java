package dev.heddle.scheduler;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread wait for a condition on volatile state: it spins briefly, then parks.
 *
 * <p>No wake-up is lost. The waiter writes {@code parked} and then reads the condition; a signaller makes the condition
 * true and then reads {@code parked}. All four accesses are volatile, so at least one of the two sees the other.
 *
 * <p>While it spins it reads a single counter, and tests the condition only when that has changed. The lines that
 * working threads write then stay in their caches. A change that the counter does not announce is only noticed later.
 */
final class Wait {
    /** Waking from a park takes tens of microseconds, which short jobs cannot afford. */
    static final long SPIN_NANOS = 100_000;

    private static final int SPINS_BETWEEN_YIELDS = 64;

    private final BooleanSupplier condition;
    private final Counter changes;
    private volatile @Nullable Thread parked;

    Wait(BooleanSupplier condition, Counter changes) {
        this.condition = condition;
        this.changes = changes;
    }

    /** Returns once the condition has held. An interrupt does not end the wait, and stays set. */
    void await() {
        if (spin(SPIN_NANOS)) {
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
    boolean spin(long nanos) {
        long seen = changes.get();
        if (condition.getAsBoolean()) {
            return true;
        }
        long start = System.nanoTime();
        do {
            for (int spin = 0; spin < SPINS_BETWEEN_YIELDS; spin++) {
                Thread.onSpinWait();
                long now = changes.get();
                if (now != seen && condition.getAsBoolean()) {
                    return true;
                }
                seen = now;
            }
            Thread.yield();
        } while (System.nanoTime() - start < nanos);
        return condition.getAsBoolean();
    }
}
