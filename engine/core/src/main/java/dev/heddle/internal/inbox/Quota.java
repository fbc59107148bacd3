package dev.heddle.internal.inbox;

import dev.heddle.SendResult;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A number of places in a {@link FairQueue} that belong to one source. Any thread may use it.
 *
 * <p>One word holds the closed flag and the number of places in use. So each place goes back to the spare room exactly
 * once: with {@link #close} if it was unused at that moment, and otherwise with its own {@link #release}.
 */
public final class Quota {
    private static final int CLOSED = Integer.MIN_VALUE;

    final int places;
    private final AtomicInteger spareRoom;
    private final AtomicInteger closedAndUsed = new AtomicInteger();

    Quota(int places, AtomicInteger spareRoom) {
        this.places = places;
        this.spareRoom = spareRoom;
    }

    /** Takes a place. A refusal writes nothing, so it cannot make another thread's send look over the quota. */
    SendResult acquire(int usedElsewhere) {
        while (true) {
            int state = closedAndUsed.get();
            if (state < 0) {
                return SendResult.CLOSED;
            }
            if (state >= places - usedElsewhere) {
                return SendResult.FULL;
            }
            if (closedAndUsed.compareAndSet(state, state + 1)) {
                return SendResult.ACCEPTED;
            }
        }
    }

    void release() {
        if (closedAndUsed.getAndDecrement() < 0) {
            spareRoom.incrementAndGet();
        }
    }

    boolean isClosed() {
        return closedAndUsed.get() < 0;
    }

    public void close() {
        int before = closedAndUsed.getAndUpdate(state -> state | CLOSED);
        if (before >= 0) {
            spareRoom.addAndGet(places - before);
        }
    }
}
