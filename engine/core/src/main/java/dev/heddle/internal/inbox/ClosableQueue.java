package dev.heddle.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.heddle.SendResult;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicInteger;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;

/**
 * A bounded MPSC queue that can be closed without losing what it accepted.
 *
 * <p>Testing a flag and then offering would let an offer land after the last drain. So one word holds both the closed
 * flag and the number of offers in flight: an offer counts itself in and sees the flag in one step, and {@link #close}
 * sets the flag and waits for the count to fall to zero. Counting out releases the offer to the closer, whose read
 * acquires it.
 *
 * <p>Any thread may offer. One thread at a time may poll or close.
 */
public final class ClosableQueue {
    private static final int CLOSED = Integer.MIN_VALUE;

    private final MpscAtomicArrayQueue<Object> queue;
    private final int capacity;

    private final AtomicInteger closedAndInFlight = new AtomicInteger();

    public ClosableQueue(int capacity) {
        this.capacity = capacity;
        queue = new MpscAtomicArrayQueue<>(Math.max(2, capacity));
    }

    public SendResult offer(Object item) {
        // Late senders stay off the counter, or a flood of them could keep close() waiting.
        if (isClosed()) {
            return SendResult.CLOSED;
        }
        try {
            if (closedAndInFlight.getAndIncrement() < 0) {
                return SendResult.CLOSED;
            }
            // The queue's own capacity is rounded up to a power of two.
            return queue.offerIfBelowThreshold(item, capacity) ? SendResult.ACCEPTED : SendResult.FULL;
        } finally {
            closedAndInFlight.getAndDecrement();
        }
    }

    public boolean isClosed() {
        return closedAndInFlight.get() < 0;
    }

    /** How many items have a place in the queue, which includes all that have been accepted. */
    public int waiting() {
        return (int) (queue.currentProducerIndex() - queue.currentConsumerIndex());
    }

    /** Takes one of the items that {@link #waiting} counted. It spins while that item's sender is in mid-offer. */
    public Object take() {
        return requireNonNull(queue.poll());
    }

    /** Takes up to a number of items, but stops at one whose sender is in mid-offer. */
    void takeReady(Collection<Object> target, int most) {
        for (int count = 0; count < most; count++) {
            Object item = queue.relaxedPoll();
            if (item == null) {
                return;
            }
            target.add(item);
        }
    }

    /** Refuses further offers, and returns once none is in flight. */
    @SuppressWarnings("ThreadPriorityCheck") // The sender that is waited for may need this core.
    public void close() {
        closedAndInFlight.getAndUpdate(state -> state | CLOSED);
        while (closedAndInFlight.get() != CLOSED) {
            Thread.yield();
        }
    }

    /** Accepts offers again. One that is counting itself out after a refusal is not disturbed. */
    void reopen() {
        closedAndInFlight.getAndUpdate(state -> state & ~CLOSED);
    }
}
