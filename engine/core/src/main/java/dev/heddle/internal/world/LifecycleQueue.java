package dev.heddle.internal.world;

import dev.heddle.internal.storage.Lifecycle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lifecycle events that wait for their observers.
 *
 * <p>A change leaves its events here, and they are delivered once it is complete. An observer's own direct changes add
 * theirs behind, and those are delivered first. But each observer must hear of one entity's component in the order that
 * things happened to it, so an event first brings forward any that still wait for the same component.
 */
final class LifecycleQueue {
    private static final class PendingEvent {
        final Observer observer;
        final Object event;
        final long id;
        final Lifecycle type;
        boolean delivered;

        /** The one before it for the same entity, if that was still waiting. */
        @Nullable
        PendingEvent earlier;

        PendingEvent(Observer observer, Object event, long id, Lifecycle type) {
            this.observer = observer;
            this.event = event;
            this.id = id;
            this.type = type;
        }
    }

    private final ArrayList<PendingEvent> waiting = new ArrayList<>();
    private final Long2ObjectHashMap<PendingEvent> latestByEntity = new Long2ObjectHashMap<>();
    private int taken;

    /** Whether any wait beyond those taken. Every structural change asks. */
    private boolean hasNew;

    void add(List<Observer> observers, Object event, long id, Lifecycle type) {
        for (int index = 0; index < observers.size(); index++) {
            PendingEvent pending = new PendingEvent(observers.get(index), event, id, type);
            pending.earlier = latestByEntity.put(id, pending);
            waiting.add(pending);
            hasNew = true;
        }
    }

    boolean hasNew() {
        return hasNew;
    }

    /** Gives each new event to an action, which may cause and deliver more. */
    void deliverNew(BiConsumer<Observer, Object> action) {
        int from = taken;
        int to = waiting.size();
        taken = to;
        hasNew = false;
        try {
            for (int index = from; index < to; index++) {
                PendingEvent pending = waiting.get(index);
                deliverUpTo(pending, pending.type, action);
            }
        } finally {
            while (waiting.size() > from) {
                forget(waiting.remove(waiting.size() - 1));
            }
            taken = from;
            hasNew = false;
        }
    }

    private static void deliverUpTo(PendingEvent pending, Lifecycle type, BiConsumer<Observer, Object> action) {
        PendingEvent earlier = pending.earlier;
        while (earlier != null && earlier.type != type) {
            earlier = earlier.earlier;
        }
        if (earlier != null && !earlier.delivered) {
            deliverUpTo(earlier, type, action);
        }
        if (!pending.delivered) {
            pending.delivered = true;
            action.accept(pending.observer, pending.event);
        }
    }

    void clear() {
        waiting.clear();
        latestByEntity.clear();
        taken = 0;
        hasNew = false;
    }

    void trim() {
        waiting.trimToSize();
        latestByEntity.compact();
    }

    private void forget(PendingEvent latest) {
        if (latest.earlier == null) {
            latestByEntity.remove(latest.id);
        } else {
            latestByEntity.put(latest.id, latest.earlier);
        }
    }
}
