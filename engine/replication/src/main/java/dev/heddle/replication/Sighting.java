package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * What one client may know of one entity, and how much of that it has confirmed. As {@link Ticks} it is the updates
 * that have carried the entity. Sets of components are masks of their numbers in the schema.
 */
final class Sighting extends Ticks {
    private static final @Nullable Value[] NONE = {};

    final long id;

    /**
     * Null if the entity is gone. A reference to its values instead would make the garbage collector track each change
     * for each client.
     */
    @Nullable
    Replica replica;

    /** What the client may see now. */
    long present;

    /** The part of that whose latest values it may lack. */
    long unconfirmed;

    // Since it last confirmed what is present.
    long gained;
    long lost;

    long enteredAt;
    long confirmedAt;
    private long regroupedAt;
    private long changedAt;

    /** The oldest update with it that is not yet known to have arrived or not, however long that takes. */
    private long awaited;

    boolean isPending;

    /** It grows while a budget keeps the entity waiting. */
    double urgency;

    Sighting(long id) {
        this.id = id;
    }

    /** Notes the entity's state in this tick, and says whether that is news. */
    boolean show(long visible, @Nullable Replica latest, long tick) {
        if (replica != latest) {
            replica = latest;
        }
        long news = visible & (~present | (replica == null ? 0 : replica.changed));
        if (news == 0 && visible == present) {
            return false;
        }
        if (visible != present) {
            gained |= visible & ~present;
            lost |= present & ~visible;
            enteredAt = present == 0 ? tick : enteredAt;
            regroupedAt = tick;
            present = visible;
        }
        unconfirmed = (unconfirmed | news) & visible;

        changedAt = tick;
        return true;
    }

    /** Forgets what the client is known to have gained and lost. It precedes a new change, or that would keep them. */
    void confirmPresence(Ticks acknowledged) {
        confirmedAt = Math.max(confirmedAt, highestAlsoIn(acknowledged));
        if (awaited != 0 && awaited <= acknowledged.highest) {
            confirmedAt = acknowledged.contains(awaited) ? Math.max(confirmedAt, awaited) : confirmedAt;
            awaited = 0;
        }
        if (confirmedAt >= regroupedAt) {
            gained = 0;
            lost = 0;
        }
    }

    /** Forgets what acknowledged updates have carried, and says whether anything is left to send. */
    boolean confirm(Ticks acknowledged) {
        confirmPresence(acknowledged);
        if (confirmedAt >= changedAt) {
            unconfirmed = 0;
            return false;
        }
        for (long rest = unconfirmed & ~gained; rest != 0; rest &= rest - 1) {
            if (valueIn(rest).tick <= confirmedAt) {
                unconfirmed &= ~Long.lowestOneBit(rest);
            }
        }
        // One that has come and gone before any update carried it is no news.
        return present == 0 ? highest > 0 : unconfirmed != 0 || confirmedAt < regroupedAt;
    }

    void send(long tick) {
        add(tick);
        awaited = awaited == 0 ? tick : awaited;
    }

    boolean isOnItsWay() {
        return highest >= changedAt;
    }

    private Value valueIn(long set) {
        return requireNonNull(values()[Long.numberOfTrailingZeros(set)]);
    }

    @Nullable
    Value[] values() {
        return replica == null ? NONE : replica.values;
    }

    /** The most bytes that its entry takes. */
    int size() {
        int size = ByteWriter.sizeOf(id & Wire.MOST_ID_PART)
                + ByteWriter.sizeOf(id >>> Integer.SIZE)
                + ByteWriter.sizeOf(present)
                + ByteWriter.sizeOf(unconfirmed);
        for (long rest = unconfirmed; rest != 0; rest &= rest - 1) {
            size += valueIn(rest).size();
        }
        return size;
    }

    long readAhead() {
        return changedAt + (isPending ? 1 : 0);
    }
}
