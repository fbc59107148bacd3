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
 * <p>A change leaves its notices here, and they are delivered once it is complete. An observer's own direct changes add
 * theirs behind, and those are delivered first. But each observer must hear of one entity's component in the order that
 * things happened to it, so a notice first brings forward any that still wait for the same component.
 */
final class Notices {
    private static final class Notice {
        final Observer observer;
        final Object event;
        final long id;
        final Lifecycle type;
        boolean delivered;

        /** The one before it for the same entity, if that was still waiting. */
        @Nullable
        Notice earlier;

        Notice(Observer observer, Object event, long id, Lifecycle type) {
            this.observer = observer;
            this.event = event;
            this.id = id;
            this.type = type;
        }
    }

    private final ArrayList<Notice> waiting = new ArrayList<>();
    private final Long2ObjectHashMap<Notice> latestByEntity = new Long2ObjectHashMap<>();
    private int taken;

    /** Whether any wait beyond those taken. Every structural change asks. */
    private boolean hasNew;

    void add(List<Observer> observers, Object event, long id, Lifecycle type) {
        for (int index = 0; index < observers.size(); index++) {
            Notice notice = new Notice(observers.get(index), event, id, type);
            notice.earlier = latestByEntity.put(id, notice);
            waiting.add(notice);
            hasNew = true;
        }
    }

    boolean hasNew() {
        return hasNew;
    }

    /** Gives each new notice to an action, which may cause and deliver more. */
    void deliverNew(BiConsumer<Observer, Object> action) {
        int from = taken;
        int to = waiting.size();
        taken = to;
        hasNew = false;
        try {
            for (int index = from; index < to; index++) {
                Notice notice = waiting.get(index);
                deliverUpTo(notice, notice.type, action);
            }
        } finally {
            while (waiting.size() > from) {
                forget(waiting.remove(waiting.size() - 1));
            }
            taken = from;
            hasNew = false;
        }
    }

    private static void deliverUpTo(Notice notice, Lifecycle type, BiConsumer<Observer, Object> action) {
        Notice earlier = notice.earlier;
        while (earlier != null && earlier.type != type) {
            earlier = earlier.earlier;
        }
        if (earlier != null && !earlier.delivered) {
            deliverUpTo(earlier, type, action);
        }
        if (!notice.delivered) {
            notice.delivered = true;
            action.accept(notice.observer, notice.event);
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

    private void forget(Notice latest) {
        if (latest.earlier == null) {
            latestByEntity.remove(latest.id);
        } else {
            latestByEntity.put(latest.id, latest.earlier);
        }
    }
}
