package dev.heddle.scheduler;

import org.jspecify.annotations.Nullable;

/** Keeps what the earliest of some numbered pieces of work threw, whichever thread got there first. */
final class EarliestFailure {
    private static final int NONE = Integer.MAX_VALUE;

    private volatile int earliest = NONE;
    private @Nullable Throwable thrown;

    synchronized void add(int number, Throwable failure) {
        if (number < earliest) {
            thrown = failure;
            earliest = number;
        }
    }

    boolean any() {
        return earliest != NONE;
    }

    boolean anyBefore(int number) {
        return earliest < number;
    }

    /** Throws the kept failure as it is, and forgets it. Call it once all the work has finished. */
    void rethrowEarliest() {
        Throwable failure = thrown;
        if (failure != null) {
            thrown = null;
            earliest = NONE;
            EarliestFailure.<RuntimeException>throwUnchecked(failure);
        }
    }

    // Other JVM languages throw checked exceptions freely, and a run on one thread would not wrap them either.
    @SuppressWarnings("unchecked")
    static <T extends Throwable> void throwUnchecked(Throwable failure) throws T {
        throw (T) failure;
    }
}
