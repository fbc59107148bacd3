package dev.heddle.internal.loop;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Carries items from any thread to the {@link LoopTimer}, and says when that has to be woken. Waking a thread costs
 * more than a small frame, so it is asked for only if the timer would otherwise sleep past an item's due time.
 *
 * <p>A {@link #poll} acquires what the thread did before the {@link #offer} of that item.
 *
 * <p>No wake-up is lost. The timer announces its sleep and then looks at the queue; a sender adds to the queue and then
 * looks for the announcement. All four accesses are volatile, so one of the two sees the other. A sender that reads the
 * end of a later sleep does no harm, as the timer has then looked at the queue again, or is about to.
 */
final class TimerMailbox<T> {
    private final Queue<T> items = new ConcurrentLinkedQueue<>();
    private volatile boolean asleep;
    private volatile long sleepEnd;

    /** Adds an item, and says whether the caller must wake the timer. Times are those of {@link System#nanoTime}. */
    boolean offer(T item, long due) {
        items.add(item);
        return asleep && due - sleepEnd < 0;
    }

    @Nullable
    T poll() {
        return items.poll();
    }

    /** Announces a sleep, and says whether it may begin. Either way {@link #endSleep} follows. */
    boolean announceSleep(long end) {
        sleepEnd = end;
        asleep = true;
        return items.isEmpty();
    }

    void endSleep() {
        asleep = false;
    }
}
