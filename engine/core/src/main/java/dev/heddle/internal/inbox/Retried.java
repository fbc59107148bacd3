package dev.heddle.internal.inbox;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Work that must not be lost to a full heap, and so is tried again for a minute or so. It must be safe to repeat. Make
 * it while there is room, since running it needs none.
 */
public record Retried(Runnable work) implements Runnable {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int MOST_TRIES = 600;

    @Override
    public void run() {
        for (int tries = 1; ; tries++) {
            try {
                // Pausing is part of the try, because its first call may need memory too.
                if (tries > 1) {
                    LockSupport.parkNanos(PAUSE_NANOS);
                }
                work.run();
                return;
            } catch (OutOfMemoryError | InternalError full) {
                // The JDK reports a full heap as the second of these while it links a lambda.
                if (tries == MOST_TRIES) {
                    throw full;
                }
            }
        }
    }
}
