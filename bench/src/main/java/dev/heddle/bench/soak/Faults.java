package dev.heddle.bench.soak;

import dev.heddle.SystemFailure;
import java.util.concurrent.atomic.AtomicLong;

/** Throws on purpose, and counts both that and what the app reports. */
final class Faults {
    private static final class Injected extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Injected() {
            super("injected", null, false, false);
        }
    }

    final AtomicLong injected = new AtomicLong();
    long reported;

    RuntimeException inject() {
        injected.incrementAndGet();
        return new Injected();
    }

    /** The failure handler. Anything that was not injected stops the app. */
    void report(SystemFailure failure) {
        if (!(failure.getCause() instanceof Injected)) {
            throw failure;
        }
        reported++;
    }
}
