package dev.heddle.replication;

import java.util.function.Consumer;

/**
 * One client, as the server knows it. Any thread may call its methods, which take effect when the next tick is
 * published. Snapshots do not hold it.
 */
public final class Viewer implements AutoCloseable {
    private final Replicas replicas;
    private final int session;
    private final Consumer<Update> receiver;

    // The first guards both.
    private final Ticks acknowledged = new Ticks();
    private long acknowledgedEvents;

    private volatile View view;
    private volatile long lastInput;
    private volatile boolean isClosed;

    // Both are written before an update is handed out, so its acknowledgement is always in their range.
    private volatile long firstTick = Long.MAX_VALUE;
    private volatile long lastTick;

    // These belong to whichever thread publishes this client's tick.
    private final Outbox outbox;
    private final Interest interest;
    private final Ticks confirmed = new Ticks();

    Viewer(Replicas replicas, int session, View view, Consumer<Update> receiver) {
        replicas.rules.requireSupportFor(view);
        this.replicas = replicas;
        this.session = session;
        this.view = view;
        this.receiver = receiver;
        outbox = new Outbox(replicas.rules, confirmed);
        interest = new Interest(replicas, outbox);
    }

    /**
     * Notes that the client has applied an update, whose contents are then not sent again. Another session, and a tick
     * that it was never given, are ignored. Over a transport that loses nothing, pass each update's own receipt as soon
     * as you have sent it.
     */
    public void acknowledge(Receipt receipt) {
        if (receipt.session() == session && receipt.tick() >= firstTick && receipt.tick() <= lastTick) {
            synchronized (acknowledged) {
                acknowledged.add(receipt.tick());
                acknowledgedEvents = Math.max(acknowledgedEvents, receipt.events());
            }
        }
    }

    /**
     * Replaces its view.
     *
     * @throws IllegalArgumentException if that has a radius, and the replication no space
     */
    public void setView(View newView) {
        replicas.rules.requireSupportFor(newView);
        view = newView;
    }

    /**
     * Sets the number that updates carry from now on. Call it where the server applies the client's input, so that it
     * matches their state.
     */
    public void setLastInput(long number) {
        lastInput = number;
    }

    /**
     * Whether it has been closed. The server does that to one that is more than 16,384 events or departures behind, to
     * one whose update has thrown, and to all when its app closes without having failed. Its client must then connect
     * again.
     */
    public boolean isClosed() {
        return isClosed;
    }

    /** Ends its updates, though one that is under way may still arrive. */
    @Override
    public void close() {
        isClosed = true;
    }

    void publish() {
        long tick = replicas.tick;
        View present = view;
        boolean isDone = false;
        try {
            // A tick in which another client's update failed the app may have passed this one by.
            if (lastTick != 0 && lastTick != tick - 1) {
                return;
            }
            firstTick = Math.min(firstTick, tick);
            lastTick = tick;
            long confirmedEvents;
            synchronized (acknowledged) {
                confirmed.copyFrom(acknowledged);
                confirmedEvents = acknowledgedEvents;
            }
            outbox.beginTick();
            interest.update(present);
            outbox.confirm(interest::settled);
            outbox.events.confirm(confirmedEvents, confirmed.highest);
            if (outbox.isOverfull()) {
                System.getLogger("dev.heddle")
                        .log(
                                System.Logger.Level.WARNING,
                                "The client with the avatar " + present.avatar + " was closed, as it is more than "
                                        + Outbox.MOST_BACKLOG
                                        + " events or departures behind. Acknowledge its updates, or raise its budget.");
                return;
            }
            receiver.accept(outbox.next(
                    session,
                    tick,
                    lastInput,
                    confirmed.highest == 0 ? Wire.greeting(replicas.rules.schema, firstTick) : null,
                    present));
            isDone = true;
        } finally {
            if (!isDone) {
                close();
            }
        }
    }
}
