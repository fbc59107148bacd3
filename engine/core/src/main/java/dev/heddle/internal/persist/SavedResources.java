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

    public static List<ResourceImage> save(Resources resources, Freezer freezer) {
        return resources.slots().stream()
                .sorted(Comparator.comparing(slot -> slot.key.getName()))
                .map(slot -> save(slot, freezer))
                .toList();
    }

    private static ResourceImage save(ResourceSlot slot, Freezer freezer) {
        boolean isTransient = isTransient(slot, freezer.rules());
        try {
            boolean isEmpty = isTransient || slot.value() == null;
            ResourceSlot.Ticks ticks = slot.ticks();
            return new ResourceImage(
                    isEmpty ? slot.key.getTypeName() : freezer.nameOf(slot.key),
                    isTransient,
                    isEmpty ? null : freezer.freeze(slot.value(), "the resource " + Keys.nameOf(slot.key)),
                    ticks.added(),
                    ticks.changed(),
                    ticks.removed());
        } catch (ValueException refusal) {
            throw refusal.in("the resource " + Keys.nameOf(slot.key));
        }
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
     */
    public static Runnable prepare(Resources resources, Image image, Thawer thawer, Set<Class<?>> builtIn) {
        Map<ResourceSlot, Runnable> loads = new LinkedHashMap<>();
        for (ResourceSlot slot : resources.slots()) {
            boolean stays = isTransient(slot, thawer.rules()) || builtIn.contains(slot.key);
            long tick = stays ? image.tick() : 0;
            loads.put(slot, loading(slot, stays ? slot.value() : null, new ResourceSlot.Ticks(tick, tick, 0)));
        }
        Set<Class<?>> filled = new HashSet<>();
        for (ResourceImage saved : image.resources()) {
            Class<?> key =
                    thawer.rules().isDiscarded(saved.type()) || thawer.rules().discards(saved.value())
                            ? null
                            : saved.value() == null ? thawer.find(saved.type()) : thawer.require(saved.type());
            if (key != null && key.isPrimitive()) {
                throw new ValueException(key + " was saved as a resource, which it cannot be");
            }
            if (key != null && saved.value() != null && !filled.add(key)) {
                throw new ValueException(
                        "two saved resources would both become " + key.getName() + ". Discard one of them");
            }
            // The empty place of a type's other name must not displace its value.
            if (key != null
                    && (saved.value() != null
                            || !(filled.contains(key) || (builtIn.contains(key) && wasNeverThere(saved))))) {
                ResourceSlot slot = resources.slot(key);
                loads.put(
                        slot,
                        loading(
                                slot,
                                valueOf(saved, slot, thawer),
                                new ResourceSlot.Ticks(saved.added(), saved.changed(), saved.removed())));
            }
        }
        return () -> loads.values().forEach(Runnable::run);
    }

    /** A place exists as soon as a system names its type. */
    private static boolean wasNeverThere(ResourceImage saved) {
        return !saved.isTransient() && saved.added() == 0 && saved.removed() == 0;
    }

    private static @Nullable Object valueOf(ResourceImage saved, ResourceSlot slot, Thawer thawer) {
        try {
            Object value = thawer.rules().isTransient(slot.key) ? null : thawer.thaw(saved.value(), slot.key);
            return value == null && (saved.isTransient() || isTransient(slot, thawer.rules())) ? slot.value() : value;
        } catch (ValueException refusal) {
            throw refusal.in("the resource " + Keys.nameOf(slot.key));
        }
    }

    private static Runnable loading(ResourceSlot slot, @Nullable Object value, ResourceSlot.Ticks ticks) {
        return () -> slot.restore(value, ticks);
    }
}
