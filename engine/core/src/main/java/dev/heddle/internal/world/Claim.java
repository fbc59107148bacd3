package dev.heddle.internal.world;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The right to drive an app or change its world, held by one thread at a time and never waited for.
 *
 * <p>Taking it acquires all that the previous holder did before releasing it. A thread that cannot take it may leave an
 * <em>errand</em> instead, such as closing. None is lost: that thread sets the flag and then tries the claim, the
 * holder frees the claim and then reads the flag, and all four accesses are volatile.
 */
public final class Claim {
    private static final AtomicReferenceFieldUpdater<Claim, @Nullable Thread> HOLDER =
            AtomicReferenceFieldUpdater.newUpdater(Claim.class, Thread.class, "holder");

    /** A holder whose stack has no room to call {@link #release} assigns null here itself. */
    public volatile @Nullable Thread holder;

    private volatile boolean errandWaiting;
    private Runnable errand = () -> {};

    /** Sets what {@link #requestErrand} runs, while the app is being built. */
    public void setErrand(Runnable errand) {
        this.errand = errand;
    }

    public boolean tryTake() {
        return HOLDER.compareAndSet(this, null, Thread.currentThread());
    }

    /** Runs a waiting errand first, so that it falls to this thread rather than to the next one to come by. */
    public void release() {
        try {
            if (errandWaiting) {
                errandWaiting = false;
                errand.run();
            }
        } finally {
            holder = null;
            runErrandIfFree();
        }
    }

    /** Runs the errand under the claim: now if it is free, and otherwise when its holder releases it. */
    public void requestErrand() {
        errandWaiting = true;
        runErrandIfFree();
    }

    private void runErrandIfFree() {
        if (errandWaiting && tryTake()) {
            release();
        }
    }

    public @Nullable Thread holder() {
        return holder;
    }
}
