package dev.heddle.internal.inbox;

import dev.heddle.SendResult;
import dev.heddle.Sender;

/** The one implementation of {@link Sender}. */
final class QuotaSender extends AbstractInbox implements Sender {
    private final FairQueue queue;
    private final Quota quota;

    QuotaSender(FairQueue queue, Quota quota, NamedEvents namedEvents, Refusals refusals) {
        super(namedEvents, refusals);
        this.queue = queue;
        this.quota = quota;
    }

    @Override
    SendResult offer(Object item) {
        return queue.offer(quota, item);
    }

    @Override
    boolean isClosed() {
        return quota.isClosed() || queue.isClosed();
    }

    @Override
    String whyRefused(SendResult result) {
        if (result == SendResult.FULL) {
            return "A sender refused a send as FULL: its quota of " + quota.places + " is waiting for the next frame."
                    + " Slow its source down, or give it a larger quota.";
        }
        return "A sender refused a send as CLOSED: "
                + (quota.isClosed() ? "it has been closed" : "its app has closed or failed") + ". Stop its source.";
    }

    @Override
    public void close() {
        quota.close();
    }
}
