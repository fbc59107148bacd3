package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An app's channels. They are created while it is being built, and aged by the driver between stages. */
public final class Channels {
    private final Map<Class<?>, Channel<?>> byMessageType = new HashMap<>();
    private final List<Channel<?>> all = new ArrayList<>();
    private final int backlogCap;

    public Channels(int backlogCap) {
        this.backlogCap = backlogCap;
    }

    @SuppressWarnings("unchecked") // The map is keyed by T.
    public <T> Channel<T> of(Class<T> type) {
        if (requireNonNull(type, "The message type is null.").isPrimitive()) {
            throw new IllegalArgumentException(type + " cannot be a message type: wrap it in a record of your own.");
        }
        return (Channel<T>) byMessageType.computeIfAbsent(type, unused -> create());
    }

    /** A channel that no class names. */
    public <T> Channel<T> create() {
        Channel<T> channel = new Channel<>();
        all.add(channel);
        return channel;
    }

    public void beginFrame() {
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
            all.get(index).endFrame(backlogCap);
        }
    }

    public void trim() {
        all.forEach(Channel::trim);
    }
}
