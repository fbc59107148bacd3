package dev.heddle.internal.inbox;

import dev.heddle.SendResult;
import dev.heddle.internal.text.Warning;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/**
 * Counts and logs refused sends. All of an app's senders share one, so that making many does not multiply the warnings.
 */
final class Refusals {
    private final Warning closed = new Warning();
    private final Warning full = new Warning();
    private final LongAdder count = new LongAdder();

    void note(SendResult result, Supplier<String> reason) {
        count.increment();
        if (result == SendResult.FULL || result == SendResult.CLOSED) {
            (result == SendResult.FULL ? full : closed).log(reason);
        }
    }

    long count() {
        return count.sum();
    }
}
