package dev.heddle.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.heddle.SendResult;
import dev.heddle.scheduler.StackRoom;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A bounded MPSC queue in which a source can have places of its own.
 *
 * <p><b>Room.</b> Plain offers have {@code capacity} places, and quotas are cut from as many again. The two never
 * borrow from each other, so a new quota has its places even while a flood keeps the plain ones full. An item holds a
 * place of its {@link Quota} from before it enters the ring until after it has left, and the ring is as long as all
 * places together, so it never refuses one. The consumer's release of a place follows its poll, and the next offer's
 * acquire sees both.
 *
 * <p><b>Widening.</b> Until the first quota there is only the {@code narrow} ring, whose own bound does the counting.
 * That quota publishes the {@code wide} ring and then closes the narrow one for good, so an offer that finds the narrow
 * one closed sees the wide one. From then on the plain offers are just another quota. No thread goes back from wide to
 * narrow, and the consumer counts wide first and takes narrow first, so it never takes an item ahead of an earlier one
 * of the same thread.
 *
 * <p>Any thread may offer, or make a quota. One thread at a time may count, take, close or reopen. The monitor orders
 * widening against closing and reopening; no offer takes it.
 */
public final class FairQueue {
    private record Counted(Quota quota, Object item) {}

    private static final int LONGEST_RING = 1 << 30;
    private static final int TAKEN_AHEAD = 256;

    private final ClosableQueue narrow;
    private volatile @Nullable ClosableQueue wide;
    private final int roomForQuotas;
    private final AtomicInteger spareRoom;
    private final Quota plain;
    private final BooleanSupplier consumerHasFailed;

    /**
     * What the consumer has taken ahead, so that it does not fight a waiting sender for each slot. They keep their
     * places.
     */
    private final ArrayDeque<Object> taken = new ArrayDeque<>();

    /** How many of the items that were last counted are still in each ring. */
    private int dueFromNarrow;

    private int dueFromWide;

    /** Offers are also refused while the consumer has failed, since it may have no stack or heap left to close. */
    public FairQueue(int capacity, BooleanSupplier consumerHasFailed) {
        this.consumerHasFailed = consumerHasFailed;
        narrow = new ClosableQueue(capacity);
        roomForQuotas = Math.min(capacity, LONGEST_RING - capacity);
        spareRoom = new AtomicInteger(roomForQuotas);
        plain = new Quota(capacity, spareRoom);
    }

    int capacity() {
        return plain.places;
    }

    /** How many places no quota holds. */
    public int spareRoom() {
        return spareRoom.get();
    }

    public Quota newQuota(int places) {
        if (places < 1 || places > roomForQuotas) {
            throw new IllegalArgumentException("The quota is " + places + "; give a number from 1 to " + roomForQuotas
                    + ". The builder's inboxCapacity sets that limit.");
        }
        widen();
        int spare = spareRoom.getAndUpdate(room -> room >= places ? room - places : room);
        if (spare < places) {
            throw new IllegalStateException(
                    "There is no room for a sender with a quota of " + places
                            + ": other senders hold " + (roomForQuotas - spare) + " of the " + roomForQuotas
                            + " places. Close"
                            + " those that are no longer used and wait for a drain, give smaller quotas, or raise the builder's inboxCapacity.");
        }
        return new Quota(places, spareRoom);
    }

    private synchronized void widen() {
        if (wide == null) {
            ClosableQueue ring = new ClosableQueue(capacity() + roomForQuotas);
            if (narrow.isClosed()) {
                ring.close();
            }
            wide = ring;
            narrow.close();
        }
    }

    public SendResult offer(Object item) {
        if (consumerHasFailed.getAsBoolean()) {
            return SendResult.CLOSED;
        }
        SendResult result = narrow.offer(item);
        // Asked again, since the refusal may date from before a reopening. Once there is a wide ring, closed is for
        // good.
        if (result == SendResult.CLOSED && wide != null && narrow.isClosed()) {
            return offerWide(plain, item, Math.max(0, narrow.waiting()));
        }
        return result;
    }

    public SendResult offer(Quota quota, Object item) {
        return consumerHasFailed.getAsBoolean() ? SendResult.CLOSED : offerWide(quota, item, 0);
    }

    private SendResult offerWide(Quota quota, Object item, int usedInNarrow) {
        ClosableQueue ring = wide;
        if (ring == null || ring.isClosed()) {
            return SendResult.CLOSED;
        }
        // Allocated first, so that running out of memory loses no place.
        Counted counted = new Counted(quota, item);
        SendResult result = quota.acquire(usedInNarrow);
        if (result == SendResult.ACCEPTED) {
            result = ring.offer(counted);
            if (result != SendResult.ACCEPTED) {
                quota.release();
            }
        }
        return result;
    }

    boolean isClosed() {
        if (!narrow.isClosed()) {
            return false;
        }
        ClosableQueue ring = wide;
        return ring == null || ring.isClosed();
    }

    /** Counts the items that may now be taken, which include all that have been accepted. */
    public int countDue() {
        ClosableQueue ring = wide;
        dueFromWide = ring == null ? 0 : ring.waiting();
        dueFromNarrow = narrow.waiting();
        int due = taken.size() + dueFromNarrow + dueFromWide;
        if (due > 0) {
            // An overflow in the middle of a poll would leave a gap in the ring, at which the next would wait for ever.
            StackRoom.require();
        }
        return due;
    }

    /** Takes the next of the items that were counted, and frees its place. */
    public Object take() {
        if (taken.isEmpty() && dueFromNarrow > 0) {
            dueFromNarrow -= takeAhead(narrow, dueFromNarrow);
        } else if (taken.isEmpty()) {
            dueFromWide -= takeAhead(requireNonNull(wide), dueFromWide);
        }
        Object next = taken.remove();
        if (next instanceof Counted counted) {
            counted.quota.release();
            return counted.item;
        }
        return next;
    }

    private int takeAhead(ClosableQueue ring, int due) {
        taken.add(ring.take());
        ring.takeReady(taken, Math.min(due - 1, TAKEN_AHEAD));
        return taken.size();
    }

    /** Refuses further offers, and returns once none is in flight. */
    public synchronized void close() {
        current().close();
    }

    public synchronized void reopen() {
        current().reopen();
    }

    private ClosableQueue current() {
        ClosableQueue ring = wide;
        return ring == null ? narrow : ring;
    }
}
