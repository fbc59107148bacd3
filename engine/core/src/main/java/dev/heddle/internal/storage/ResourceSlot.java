package dev.heddle.internal.storage;

import org.jspecify.annotations.Nullable;

/** The place of one resource, which exists from the first time that its type is named. */
public final class ResourceSlot {
    public final Class<?> key;
    private @Nullable Object value;

    ResourceSlot(Class<?> key) {
        this.key = key;
    }

    public @Nullable Object value() {
        return value;
    }

    public void set(Object value) {
        this.value = value;
    }

    /** Says whether there was a value. */
    boolean clear() {
        boolean present = value != null;
        value = null;
        return present;
    }
}
