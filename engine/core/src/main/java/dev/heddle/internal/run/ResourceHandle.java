package dev.heddle.internal.run;

import dev.heddle.WriteResource;
import dev.heddle.internal.storage.LastRun;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.types.Keys;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A system's access to one resource. */
public final class ResourceHandle<T> implements WriteResource<T> {
    private final RunContext context;
    private final ResourceSlot slot;
    private final Class<T> type;
    private final LastRun lastRun;
    private final boolean writable;
    private final String description;

    public ResourceHandle(RunContext context, ResourceSlot slot, Class<T> type, boolean writable, LastRun lastRun) {
        if (writable && context.app.unwritable().contains(type)) {
            throw AppContext.writeForbidden(type);
        }
        this.lastRun = lastRun;
        this.context = context;
        this.slot = slot;
        this.type = type;
        this.writable = writable;
        description = "its handle for the resource " + Keys.nameOf(type);
    }

    @Override
    public T get() {
        T value = read();
        if (value == null) {
            throw new NoSuchElementException(context.subject() + " needs the resource " + Keys.nameOf(type)
                    + ", but there" + " is none. Add it with addResource or insertResource, or use find().");
        }
        return value;
    }

    @Override
    public Optional<T> find() {
        return Optional.ofNullable(read());
    }

    @SuppressWarnings("unchecked") // Every way into the slot checks the type.
    private @Nullable T read() {
        context.requireRunning(description);
        return (T) slot.value();
    }

    @Override
    public void set(T value) {
        requireWritable();
        Keys.requireResource(type, value);
        slot.set(value, context.tick.value);
    }

    @Override
    public boolean setIfDifferent(T value) {
        requireWritable();
        Keys.requireResource(type, value);
        boolean different = !value.equals(slot.value());
        if (different) {
            set(value);
        }
        return different;
    }

    @Override
    public void markChanged() {
        set(get());
    }

    @Override
    public boolean isAdded() {
        context.requireRunning(description);
        return slot.isAddedSince(lastRun);
    }

    @Override
    public boolean isChanged() {
        context.requireRunning(description);
        return slot.isChangedSince(lastRun);
    }

    @Override
    public boolean isRemoved() {
        context.requireRunning(description);
        return slot.isRemovedSince(lastRun);
    }

    private void requireWritable() {
        context.requireSequential(description);
        if (!writable) {
            throw new IllegalStateException(context.subject() + " declared " + Keys.nameOf(type)
                    + " with readResource. Declare it with writeResource to change it.");
        }
    }
}
