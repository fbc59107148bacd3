package dev.heddle.replication;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One client's unconfirmed events. An update carries all of them if they fit. Otherwise it goes on where the last one
 * stopped, and the queue goes back to the oldest once a receipt shows that this one was lost.
 */
final class EventQueue {
    static final class Queued {
        final Value event;
        final @Nullable Sighting subject;

        /** 0 until it is sent. */
        long sentAt;

        Queued(Value event, @Nullable Sighting subject) {
            this.event = event;
            this.subject = subject;
        }

        int size() {
            return ByteWriter.sizeOf(event.type) + event.size();
        }
    }

    final List<Queued> all = new ArrayList<>();

    /** The number in the session of the first of them. */
    long first;

    /** The place of the one that is sent next. */
    int next;

    void confirm(long events, long acknowledgedTick) {
        int done = 0;
        while (done < all.size() && first + done < events && all.get(done).sentAt > 0) {
            done++;
        }
        all.subList(0, done).clear();
        first += done;
        next = next - done <= 0 || next - done >= all.size() || all.get(0).sentAt <= acknowledgedTick ? 0 : next - done;
    }
}
