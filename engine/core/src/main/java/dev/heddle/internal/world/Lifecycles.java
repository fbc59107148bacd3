package dev.heddle.internal.world;

import dev.heddle.Added;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.message.Channels;
import dev.heddle.internal.storage.ComponentType;
import dev.heddle.internal.storage.Lifecycle;
import dev.heddle.internal.storage.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The lifecycle observers and removal readers of each component type, and the notices that wait for those observers.
 *
 * <p>A change leaves its notices here, and they are delivered once it is complete. An observer's own direct changes add
 * theirs behind, and have taken them away again by the time that it goes on.
 */
public final class Lifecycles {
    public enum Kind {
        ADDED,
        REPLACED,
        REMOVED
    }

    private record Notice(List<Observer> observers, Object event) {}

    private final Storage storage;
    private final Channels channels;
    private final Map<ComponentType, OfType> byType = new HashMap<>();
    private final List<Notice> notices = new ArrayList<>();
    private int taken;

    Lifecycles(Storage storage, Channels channels) {
        this.storage = storage;
        this.channels = channels;
    }

    public void add(Kind kind, Class<?> key, Observer observer) {
        OfType type = of(key);
        switch (kind) {
            case ADDED -> type.onAdded.add(observer);
            case REPLACED -> type.onReplaced.add(observer);
            case REMOVED -> type.onRemoved.add(observer);
        }
    }

    @SuppressWarnings("unchecked") // Only this type's values go in.
    public <T> Channel<Removed<T>> removalsOf(Class<T> key) {
        OfType type = of(key);
        if (type.removals == null) {
            type.removals = channels.create();
        }
        return (Channel<Removed<T>>) (Channel<?>) type.removals;
    }

    private OfType of(Class<?> key) {
        ComponentType type = storage.types.register(key);
        OfType lifecycle = byType.computeIfAbsent(type, unused -> new OfType());
        type.observe(lifecycle);
        return lifecycle;
    }

    boolean hasNewNotices() {
        return notices.size() > taken;
    }

    /** Gives each new notice to an action, which may cause and deliver more. */
    void deliverNewNotices(BiConsumer<List<Observer>, Object> action) {
        int from = taken;
        int to = notices.size();
        taken = to;
        try {
            for (int index = from; index < to; index++) {
                action.accept(notices.get(index).observers, notices.get(index).event);
            }
        } finally {
            notices.subList(from, notices.size()).clear();
            taken = from;
        }
    }

    private final class OfType implements Lifecycle {
        final List<Observer> onAdded = new ArrayList<>();
        final List<Observer> onReplaced = new ArrayList<>();
        final List<Observer> onRemoved = new ArrayList<>();

        @Nullable
        Channel<Removed<?>> removals;

        @Override
        public void added(long id, Object value) {
            if (!onAdded.isEmpty()) {
                notices.add(new Notice(onAdded, new Added<>(Entity.fromBits(id), value)));
            }
        }

        @Override
        public void replaced(long id, Object oldValue, Object newValue) {
            if (!onReplaced.isEmpty()) {
                notices.add(new Notice(onReplaced, new Replaced<>(Entity.fromBits(id), oldValue, newValue)));
            }
        }

        @Override
        public void removed(long id, Object value) {
            Removed<?> removal = new Removed<>(Entity.fromBits(id), value);
            if (removals != null) {
                removals.add(removal);
            }
            if (!onRemoved.isEmpty()) {
                notices.add(new Notice(onRemoved, removal));
            }
        }
    }
}
