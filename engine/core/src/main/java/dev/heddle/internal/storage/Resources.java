package dev.heddle.internal.storage;

import dev.heddle.internal.types.Keys;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A world's resources, by type. */
public final class Resources {
    private final Map<Class<?>, ResourceSlot> slots = new LinkedHashMap<>();
    private final Tick now;

    Resources(Tick now) {
        this.now = now;
    }

    public Collection<ResourceSlot> slots() {
        return Collections.unmodifiableCollection(slots.values());
    }

    /** Finds or adds a type's slot, under exclusive access. */
    public ResourceSlot slot(Class<?> key) {
        Keys.requireResourceType(key);
        return slots.computeIfAbsent(key, ResourceSlot::new);
    }

    public @Nullable Object find(Class<?> key) {
        Keys.requireResourceType(key);
        ResourceSlot slot = slots.get(key);
        return slot == null ? null : slot.value();
    }

    public void insert(Class<?> key, Object value) {
        slot(key).set(value, now.value);
    }

    public boolean remove(Class<?> key) {
        return slot(key).clear(now.value);
    }
}
