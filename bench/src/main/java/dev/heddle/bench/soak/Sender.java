package dev.heddle.bench.soak;

import dev.heddle.Inbox;
import dev.heddle.SendResult;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A thread that floods an inbox with numbered events, buffers and calls until it is closed, and the tally of their
 * delivery.
 *
 * <p>The sending thread writes {@code accepted} and {@code refused}, and the driver {@code delivered} and
 * {@code outOfOrder}.
 */
final class Sender implements Runnable {
    record Numbered(Sender sender, long number) {}

    private static final int FAULT_EVERY = 1_009;
    private static final int CALL_EVERY = 64;
    private static final int SUBMIT_EVERY = 8;
    private static final int MOST_OPEN_CALLS = 1_000;
    private static final long PAUSE_WHEN_FULL_NANOS = 200_000;
    private static final int PATIENCE_SECONDS = 30;

    private final Inbox inbox;
    private final Semaphore openCalls = new Semaphore(MOST_OPEN_CALLS);
    long accepted;
    long refused;
    long delivered;
    long outOfOrder;

    Sender(Inbox inbox) {
        this.inbox = inbox;
    }

    /** The observer of numbered events, which sometimes fails after counting one. */
    static Consumer<Numbered> receiver(Faults faults) {
        return event -> {
            event.sender.receive(event.number);
            if (event.number % FAULT_EVERY == 0) {
                throw faults.inject();
            }
        };
    }

    private void receive(long number) {
        outOfOrder += number == delivered++ ? 0 : 1;
    }

    @Override
    public void run() {
        for (SendResult result = sendNext(); result != SendResult.CLOSED; result = sendNext()) {
            if (result == SendResult.ACCEPTED) {
                accepted++;
            } else {
                refused++;
                LockSupport.parkNanos(PAUSE_WHEN_FULL_NANOS);
            }
        }
    }

    private SendResult sendNext() {
        long number = accepted;
        // A refused call does not say why, so a retry goes another way, which does.
        if ((number + refused) % CALL_EVERY == 0 && openCalls.tryAcquire()) {
            return call(number);
        }
        Numbered event = new Numbered(this, number);
        return number % SUBMIT_EVERY == 0 ? inbox.submit(commands -> commands.trigger(event)) : inbox.send(event);
    }

    private SendResult call(long number) {
        CompletableFuture<Long> answer = inbox.call(world -> {
            receive(number);
            if (number % 2 == 0) {
                throw new IllegalStateException("This fails only its own future.");
            }
            return number;
        });
        // A refusal has failed the future already, so for one this stage is done at once too.
        boolean wasRefused = answer.handle((result, failure) -> {
                    openCalls.release();
                    return failure instanceof RejectedExecutionException;
                })
                .getNow(false);
        return wasRefused ? SendResult.FULL : SendResult.ACCEPTED;
    }

    /** How many futures have not completed, after giving their continuations time to run. */
    int pendingCalls() throws InterruptedException {
        return openCalls.tryAcquire(MOST_OPEN_CALLS, PATIENCE_SECONDS, TimeUnit.SECONDS)
                ? 0
                : MOST_OPEN_CALLS - openCalls.availablePermits();
    }
}
