package dev.heddle.internal.world;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The right to drive an app or change its world. One thread at a time holds it, and nobody ever waits for it.
 *
 * <p>Taking it acquires all that the previous holder did before releasing it. A thread that cannot take it may ask for
 * its <em>deferred work</em> instead, such as closing the app, which the holder then does as it releases the lock. No
 * such request is lost: that thread sets the flag and then tries the lock, the holder frees the lock and then reads the
 * flag, and all four accesses are volatile.
 */
public final class DriverLock {
    private static final AtomicReferenceFieldUpdater<DriverLock, @Nullable Thread> HOLDER =
            AtomicReferenceFieldUpdater.newUpdater(DriverLock.class, Thread.class, "holder");

    /** A holder whose stack has no room to call {@link #release} assigns null here itself. */
    public volatile @Nullable Thread holder;

    private volatile boolean workIsWaiting;
    private Runnable deferredWork = () -> {};

    /** Sets what {@link #requestDeferredWork} runs, while the app is being built. */
    public void setDeferredWork(Runnable deferredWork) {
        this.deferredWork = deferredWork;
    }

    public boolean tryTake() {
        return HOLDER.compareAndSet(this, null, Thread.currentThread());
    }

    /** Runs deferred work first, so that it falls to this thread rather than to the next one to come by. */
    public void release() {
        try {
            if (workIsWaiting) {
                workIsWaiting = false;
                deferredWork.run();
            }
        } finally {
            holder = null;
            runDeferredWorkIfFree();
        }
    }

    /** Runs the deferred work under the lock: now if it is free, and otherwise when its holder releases it. */
    public void requestDeferredWork() {
        workIsWaiting = true;
        runDeferredWorkIfFree();
    }

    private void runDeferredWorkIfFree() {
        if (workIsWaiting && tryTake()) {
            release();
        }
    }

    public @Nullable Thread holder() {
        return holder;
    }
}
