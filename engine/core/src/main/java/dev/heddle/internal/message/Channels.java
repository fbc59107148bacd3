package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.Added;
import dev.heddle.Removed;
import dev.heddle.Replaced;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An app's channels. They are created while it is being built, and aged by the driver between stages. */
public final class Channels {
    private final Map<Class<?>, Channel<?>> byMessageType = new HashMap<>();
    private final List<Channel<?>> all = new ArrayList<>();
    private final int backlogCap;
    private long frameTick;

    public Channels(int backlogCap) {
        this.backlogCap = backlogCap;
    }

    @SuppressWarnings("unchecked") // The map is keyed by T.
    public <T> Channel<T> of(Class<T> type) {
        if (requireNonNull(type, "The message type is null.").isPrimitive()) {
            throw new IllegalArgumentException(type + " cannot be a message type: wrap it in a record of your own.");
        }
        if (type == Added.class || type == Replaced.class || type == Removed.class) {
            throw new IllegalArgumentException(type.getSimpleName() + " is not a message. Use the builder's on"
                    + type.getSimpleName() + ", a query's added or changed, or the system's removed.");
        }
        return (Channel<T>) byMessageType.computeIfAbsent(type, unused -> add(new Channel<>(type, false)));
    }

    /** A new channel for the removals of a component type. */
    public Channel<Removed<?>> createForRemovals(Class<?> type) {
        return add(new Channel<>(type, true));
    }

    private <T> Channel<T> add(Channel<T> channel) {
        all.add(channel);
        return channel;
    }

    public List<Channel<?>> all() {
        return Collections.unmodifiableList(all);
    }

    /** Begins a frame, whose systems all run after a tick. */
    public void beginFrame(long tick) {
        frameTick = tick;
        all.forEach(Channel::beginFrame);
    }

    public void beginStep() {
        all.forEach(Channel::beginStep);
    }

    public void endStep() {
        all.forEach(Channel::endStep);
    }

    public void endFrame() {
        for (int index = 0; index < all.size(); index++) {
            all.get(index).endFrame(backlogCap, frameTick);
        }
    }

    public void trim() {
        all.forEach(Channel::trim);
    }
}
