package dev.heddle.replication;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one client has not confirmed, from which each tick's update is chosen.
 *
 * <p>Nothing is sent again on a timer. All that is unconfirmed stays pending, and an entity's entry always has all of
 * its unconfirmed values. So any one update that arrives makes up for all that were lost before it.
 */
final class Outbox {
    static final int MOST_BACKLOG = 16_384;

    /** What is probably about to be acknowledged can wait longer than what has not been sent. */
    private static final double WEIGHT_ON_ITS_WAY = 0.25;

    private static final Comparator<Sighting> BY_ID =
            (one, other) -> Long.compare(Wire.orderOf(one.id), Wire.orderOf(other.id));
    private static final Comparator<Sighting> BY_URGENCY =
            Comparator.<Sighting>comparingDouble(sighting -> -sighting.urgency).thenComparing(BY_ID);

    private final Rules rules;
    private final Ticks acknowledged;

    /** It is made anew in each tick, since the garbage collector has less to track in a young list. */
    private List<Sighting> pending = new ArrayList<>();

    final EventQueue events = new EventQueue();

    /** The bytes so far of the update that is being chosen. */
    private int size;

    /** How many entities the client may see now, and the most that it ever could. */
    private int shown;

    private int mostShown;

    Outbox(Rules rules, Ticks acknowledged) {
        this.rules = rules;
        this.acknowledged = acknowledged;
    }

    void beginTick() {
        List<Sighting> young = new ArrayList<>(2 * pending.size() + 8);
        young.addAll(pending);
        pending = young;
    }

    void show(Sighting sighting, long visible, @Nullable Replica replica, long tick) {
        shown += (visible != 0 ? 1 : 0) - (sighting.present != 0 ? 1 : 0);
        sighting.confirmPresence(acknowledged);
        if (sighting.show(visible, replica, tick) && !sighting.isPending) {
            sighting.isPending = true;
            pending.add(sighting);
        }
    }

    void add(Value event, @Nullable Sighting subject) {
        events.all.add(new EventQueue.Queued(event, subject));
    }

    /** The listener hears of each entity that is no longer pending. */
    void confirm(Consumer<Sighting> settled) {
        pending.removeIf(sighting -> {
            sighting.isPending = sighting.confirm(acknowledged);
            if (!sighting.isPending) {
                settled.accept(sighting);
            }
            return !sighting.isPending;
        });
        mostShown = Math.max(mostShown, shown);
    }

    /** A whole view may leave and another enter at once, so only what is pending beyond that counts. */
    boolean isOverfull() {
        return events.all.size() > MOST_BACKLOG || pending.size() - 2L * mostShown > MOST_BACKLOG;
    }

    Update next(int session, long tick, long lastInput, byte @Nullable [] greeting, View view) {
        size = Wire.OVERHEAD + (greeting == null ? 0 : greeting.length);
        long whole = size;
        for (Sighting sighting : pending) {
            whole += sighting.size();
        }
        for (EventQueue.Queued queued : events.all) {
            whole += queued.size();
        }
        List<Value> chosenEvents = new ArrayList<>();
        if (whole <= view.budget) {
            events.next = 0;
            pending.forEach(sighting -> choose(sighting, tick));
            chooseEvents(view.budget, tick, chosenEvents);
        } else {
            chooseWithin(view, tick, chosenEvents);
        }
        List<Sighting> chosen = new ArrayList<>(pending);
        chosen.removeIf(sighting -> sighting.highest != tick);
        chosen.sort(BY_ID);
        List<Change> changes = new ArrayList<>(chosen.size());
        for (Sighting sighting : chosen) {
            sighting.urgency = 0;
            changes.add(new Change(sighting, rules.schema));
        }
        return new Update(
                session,
                tick,
                lastInput,
                greeting,
                changes,
                events.first + events.next - chosenEvents.size(),
                chosenEvents,
                size);
    }

    /** Events get half of the budget at first, so that neither they nor the entities can starve. */
    private void chooseWithin(View view, long tick, List<Value> chosenEvents) {
        for (Sighting sighting : pending) {
            sighting.urgency +=
                    rules.priorityOf(sighting.unconfirmed) * (sighting.isOnItsWay() ? WEIGHT_ON_ITS_WAY : 1);
            if (sighting.id == view.avatarId()) {
                choose(sighting, tick);
            }
        }
        chooseEvents((size + view.budget) / 2, tick, chosenEvents);
        pending.sort(BY_URGENCY);
        boolean isFirst = true;
        for (Sighting sighting : pending) {
            if (sighting.highest != tick && (isFirst || size + sighting.size() <= view.budget)) {
                isFirst = false;
                choose(sighting, tick);
            }
        }
        chooseEvents(view.budget, tick, chosenEvents);
    }

    /** An event takes its subject along, so that it never arrives before the state that it belongs to. */
    private void chooseEvents(int limit, long tick, List<Value> chosen) {
        for (; events.next < events.all.size(); events.next++) {
            EventQueue.Queued queued = events.all.get(events.next);
            Sighting subject = queued.subject != null && queued.subject.isPending && queued.subject.highest != tick
                    ? queued.subject
                    : null;
            if (!chosen.isEmpty() && size + queued.size() + (subject == null ? 0 : subject.size()) > limit) {
                return;
            }
            if (subject != null) {
                choose(subject, tick);
            }
            size += queued.size();
            queued.sentAt = tick;
            chosen.add(queued.event);
        }
    }

    private void choose(Sighting sighting, long tick) {
        size += sighting.size();
        sighting.send(tick);
    }
}
