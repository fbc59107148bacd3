package dev.heddle.replication;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one client is told in one tick. It replaces all earlier ones, so a client applies it only if it has applied none
 * with a higher tick. It is immutable, so any thread may use it.
 */
public final class Update {
    /** Null once the client has acknowledged an update, and so has the types. */
    final byte @Nullable [] greeting;

    /** Its bytes are no more than this. */
    final int mostBytes;

    private final int session;
    private final long tick;
    private final long lastInput;
    private final List<Change> changes;
    private final long firstEvent;
    private final List<Value> events;

    Update(
            int session,
            long tick,
            long lastInput,
            byte @Nullable [] greeting,
            List<Change> changes,
            long firstEvent,
            List<Value> events,
            int mostBytes) {
        this.session = session;
        this.tick = tick;
        this.lastInput = lastInput;
        this.greeting = greeting;
        this.changes = Collections.unmodifiableList(changes);
        this.firstEvent = firstEvent;
        this.events = Collections.unmodifiableList(events);
        this.mostBytes = mostBytes;
    }

    /** The number that the client was connected with. */
    public int session() {
        return session;
    }

    /** It rises by one in each frame, also across a restore. */
    public long tick() {
        return tick;
    }

    /** What {@link Viewer#setLastInput} was last given, or 0. */
    public long lastInput() {
        return lastInput;
    }

    /**
     * The entities that differ from what the client has acknowledged, as many as its budget allows, in the order of
     * their slots.
     */
    public List<Change> changes() {
        return changes;
    }

    /**
     * A run of the events that it has not acknowledged, in order. Apply them after the other changes, but before
     * entities leave.
     */
    public List<Value> events() {
        return events;
    }

    /**
     * The number of the first of these events. A session's are counted from 0, so a client can pass over those that it
     * has had, and all of them if it has missed an earlier one.
     */
    public long firstEvent() {
        return firstEvent;
    }

    /** What a client that has applied this update and all earlier ones would send back. */
    public Receipt receipt() {
        return new Receipt(session, tick, firstEvent + events.size());
    }

    /**
     * The message for a {@link Mirror}. Each call builds it anew, from values that were encoded once for all clients.
     */
    public byte[] toBytes() {
        return Wire.write(this);
    }

    @Override
    public String toString() {
        return "Tick " + tick + ": " + changes + ", events " + events;
    }
}
