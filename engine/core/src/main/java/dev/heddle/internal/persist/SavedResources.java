package dev.heddle.internal.persist;

import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.internal.storage.Resources;
import dev.heddle.internal.types.Keys;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies a world's resources into an image, and back. */
public final class SavedResources {
    private SavedResources() {}

    static List<ResourceImage> save(Resources resources, Freezer freezer) {
        return resources.slots().stream()
                .sorted(Comparator.comparing(slot -> slot.key.getName()))
                .map(slot -> save(slot, freezer))
                .toList();
    }

    private static ResourceImage save(ResourceSlot slot, Freezer freezer) {
        boolean isTransient = isTransient(slot, freezer.rules());
        if (isTransient || slot.value() == null) {
            return new ResourceImage(slot.key.getTypeName(), isTransient, null, slot.ticks());
        }
        String place = "the resource " + Keys.nameOf(slot.key);
        return ValueException.within(
                place,
                () -> new ResourceImage(
                        freezer.nameOf(slot.key), false, freezer.freeze(slot.value(), place), slot.ticks()));
    }

    public static boolean isTransient(ResourceSlot slot, AppSnapshotRules rules) {
        Object value = slot.value();
        return rules.isTransient(slot.key) || (value != null && rules.isTransient(Keys.of(value)));
    }

    /**
     * Returns what puts the image's resources in place of the world's.
     *
     * @param builtIn the types that the builder added. One that the image has never had is new to the program, and
     *     stays.
     * @param own the types whose present values stay whatever the image has
     */
    static Runnable prepare(Resources resources, Image image, Thawer thawer, Set<Class<?>> builtIn, Set<Class<?>> own) {
        for (Class<?> type : own) {
            if (resources.find(type) == null) {
                throw new ValueException("the app has no resource " + Keys.nameOf(type)
                        + " to keep. Add it with the builder's addResource");
            }
        }
        Map<ResourceSlot, Runnable> loads = new LinkedHashMap<>();
        for (ResourceSlot slot : resources.slots()) {
            boolean stays = isTransient(slot, thawer.rules()) || builtIn.contains(slot.key) || own.contains(slot.key);
            long tick = stays ? image.tick() : 0;
            Object kept = stays ? slot.value() : null;
            loads.put(slot, () -> slot.restore(kept, new ResourceSlot.Ticks(tick, tick, 0)));
        }
        Set<Class<?>> filled = new HashSet<>();
        for (ResourceImage saved : image.resources()) {
            if (thawer.rules().isDiscarded(saved.type()) || thawer.rules().discards(saved.value())) {
                continue;
            }
            Class<?> key = saved.value() == null ? thawer.find(saved.type()) : thawer.require(saved.type());
            if (key == null || own.contains(key)) {
                continue;
            }
            if (key.isPrimitive()) {
                throw new ValueException(key + " was saved as a resource, which it cannot be");
            }
            if (saved.value() != null && !filled.add(key)) {
                throw new ValueException(
                        "two saved resources would both become " + key.getName() + ". Discard one of them");
            }
            // The empty place of a type's other name must not displace its value.
            if (saved.value() != null || !(filled.contains(key) || (builtIn.contains(key) && wasNeverThere(saved)))) {
                ResourceSlot slot = resources.slot(key);
                Object value = valueOf(saved, slot, thawer);
                loads.put(slot, () -> slot.restore(value, saved.ticks()));
            }
        }
        return () -> loads.values().forEach(Runnable::run);
    }

    /** A place exists as soon as a system names its type. */
    private static boolean wasNeverThere(ResourceImage saved) {
        return !saved.isTransient()
                && saved.ticks().added() == 0
                && saved.ticks().removed() == 0;
    }

    private static @Nullable Object valueOf(ResourceImage saved, ResourceSlot slot, Thawer thawer) {
        try {
            Object value = thawer.rules().isTransient(slot.key) ? null : thawer.thaw(saved.value(), slot.key);
            return value == null && (saved.isTransient() || isTransient(slot, thawer.rules())) ? slot.value() : value;
        } catch (ValueException refusal) {
            throw refusal.in("the resource " + Keys.nameOf(slot.key));
        }
    }
}
