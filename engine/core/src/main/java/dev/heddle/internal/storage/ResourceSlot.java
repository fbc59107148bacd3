package dev.heddle.internal.storage;

import org.jspecify.annotations.Nullable;

/** The place of one resource, which exists from the first time that its type is named. */
public final class ResourceSlot {
    /** When a resource was last added, changed and removed, or 0 for never. */
    public record Ticks(long added, long changed, long removed) {}

    public final Class<?> key;
    private @Nullable Object value;
    private long added;
    private long changed;
    private long removed;

    ResourceSlot(Class<?> key) {
        this.key = key;
    }

    public @Nullable Object value() {
        return value;
    }

    public void set(Object newValue, long tick) {
        added = value == null ? tick : added;
        changed = tick;
        value = newValue;
    }

    /** Says whether there was a value. */
    boolean clear(long tick) {
        boolean present = value != null;
        removed = present ? tick : removed;
        value = null;
        return present;
    }

    public boolean isAddedSince(LastRun lastRun) {
        return value != null && lastRun.isNews(added);
    }

    public boolean isChangedSince(LastRun lastRun) {
        return value != null && lastRun.isNews(changed);
    }

    public boolean isRemovedSince(LastRun lastRun) {
        return lastRun.isNews(removed);
    }

    public Ticks ticks() {
        return new Ticks(added, changed, removed);
    }

    public void restore(@Nullable Object newValue, Ticks ticks) {
        value = newValue;
        added = ticks.added();
        changed = ticks.changed();
        removed = ticks.removed();
    }
}
