package dev.heddle.internal.storage;

import dev.heddle.internal.snapshot.frozen.AppSnapshotRules;
import dev.heddle.internal.snapshot.frozen.Freezer;
import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.snapshot.frozen.Unfit;
import dev.heddle.internal.snapshot.image.Image;
import dev.heddle.internal.snapshot.image.ResourceImage;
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
            return isTransient || slot.value() == null
                    ? slot.save(slot.key.getTypeName(), isTransient, null)
                    : slot.save(
                            freezer.nameOf(slot.key),
                            false,
                            freezer.freeze(slot.value(), "the resource " + Keys.nameOf(slot.key)));
        } catch (Unfit unfit) {
            throw unfit.in("the resource " + Keys.nameOf(slot.key));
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
            loads.put(
                    slot,
                    loading(slot, stays ? slot.value() : null, new ResourceImage("", false, null, tick, tick, 0)));
        }
        Set<Class<?>> filled = new HashSet<>();
        for (ResourceImage saved : image.resources()) {
            Class<?> key =
                    thawer.rules().isDiscarded(saved.type()) || thawer.rules().discards(saved.value())
                            ? null
                            : saved.value() == null ? thawer.find(saved.type()) : thawer.require(saved.type());
            if (key != null && key.isPrimitive()) {
                throw new Unfit(key + " was saved as a resource, which it cannot be");
            }
            if (key != null && saved.value() != null && !filled.add(key)) {
                throw new Unfit("two saved resources would both become " + key.getName() + ". Discard one of them");
            }
            // The empty place of a type's other name must not displace its value.
            if (key != null
                    && (saved.value() != null
                            || !(filled.contains(key) || (builtIn.contains(key) && wasNeverThere(saved))))) {
                ResourceSlot slot = resources.slot(key);
                loads.put(slot, loading(slot, valueOf(saved, slot, thawer), saved));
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
        } catch (Unfit unfit) {
            throw unfit.in("the resource " + Keys.nameOf(slot.key));
        }
    }

    private static Runnable loading(ResourceSlot slot, @Nullable Object value, ResourceImage ticks) {
        return () -> slot.load(value, ticks);
    }
}
