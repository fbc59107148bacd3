package dev.heddle.internal.frame;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an app to one server loop, and others from driving it meanwhile. The claim cannot, as a loop on a pool lets go
 * of it.
 */
public final class LoopSlot {
    private volatile @Nullable Future<?> loop;

    /** A loop whose future was cancelled gives way at once, though it may not have noticed yet. */
    public synchronized void take(Future<?> newLoop, boolean isClosed) {
        if (!isClosed) {
            requireFree();
        }
        loop = newLoop;
    }

    public synchronized void free(Future<?> endedLoop) {
        if (loop == endedLoop) {
            loop = null;
        }
    }

    void requireFree() {
        Future<?> running = loop;
        if (running != null && !running.isDone()) {
            throw new IllegalStateException(
                    "The app is already being driven by a ServerLoop. Let that one end first, or cancel its future.");
        }
    }
}
