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
import org.jspecify.annotations.Nullable;

/** The lifecycle observers and removal readers of each component type. */
public final class Lifecycles {
    public enum Kind {
        ADDED,
        REPLACED,
        REMOVED
    }

    private final Storage storage;
    private final Channels channels;
    private final Map<ComponentType, OfType> byType = new HashMap<>();
    final LifecycleQueue lifecycleQueue = new LifecycleQueue();
    private int typesWithOnRemoved;

    Lifecycles(Storage storage, Channels channels) {
        this.storage = storage;
        this.channels = channels;
        storage.onTrim(lifecycleQueue::trim);
    }

    public void add(Kind kind, Class<?> key, Observer observer) {
        OfType type = of(key);
        if (kind == Kind.REMOVED && type.onRemoved.isEmpty()) {
            storage.types.register(key).setDespawnOrder(typesWithOnRemoved++);
        }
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
            type.removals = channels.createForRemovals(key);
        }
        return (Channel<Removed<T>>) (Channel<?>) type.removals;
    }

    private OfType of(Class<?> key) {
        ComponentType type = storage.types.register(key);
        OfType lifecycle = byType.computeIfAbsent(type, unused -> new OfType());
        type.observe(lifecycle);
        return lifecycle;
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
                lifecycleQueue.add(onAdded, new Added<>(Entity.fromBits(id), value), id, this);
            }
        }

        @Override
        public void replaced(long id, Object oldValue, Object newValue) {
            if (!onReplaced.isEmpty()) {
                lifecycleQueue.add(onReplaced, new Replaced<>(Entity.fromBits(id), oldValue, newValue), id, this);
            }
        }

        @Override
        public void removed(long id, Object value) {
            Removed<?> removal = new Removed<>(Entity.fromBits(id), value);
            if (removals != null) {
                removals.add(removal);
            }
            lifecycleQueue.add(onRemoved, removal, id, this);
        }
    }
}
