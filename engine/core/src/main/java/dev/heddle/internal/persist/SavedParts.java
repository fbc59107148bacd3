package dev.heddle.internal.persist;

import dev.heddle.Disabled;
import dev.heddle.TaskFailed;
import dev.heddle.internal.command.Action;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.schema.SavedPart;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.copy.Thawer;
import dev.heddle.internal.storage.ResourceSlot;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Copies the engine's own {@link SavedPart}s into an image, and back. Each lies among the resources, under the name of
 * its record.
 */
final class SavedParts {
    private static final ResourceSlot.Ticks NEVER = new ResourceSlot.Ticks(0, 0, 0);

    private final List<SavedPart<?>> parts;

    SavedParts(List<SavedPart<?>> parts) {
        this.parts = parts;
    }

    /** All that files may name without the app's declaring it. */
    List<Class<?>> types() {
        List<Class<?>> types =
                new ArrayList<>(List.of(Action.class, EntityGroup.class, Disabled.class, TaskFailed.class));
        parts.forEach(part -> types.add(part.savedAs()));
        return types;
    }

    List<ResourceImage> addTo(List<ResourceImage> resources, Freezer freezer) {
        List<ResourceImage> all = new ArrayList<>(resources);
        for (SavedPart<?> part : parts) {
            Object saved = part.save();
            if (saved != null) {
                all.add(new ResourceImage(
                        freezer.nameOf(part.savedAs()),
                        false,
                        ValueException.within(nameOf(part), () -> freezer.freeze(saved, nameOf(part))),
                        NEVER));
            }
        }
        return List.copyOf(all);
    }

    Image removeFrom(Image image) {
        List<ResourceImage> others = image.resources().stream()
                .filter(saved -> parts.stream().noneMatch(part -> holds(saved, part)))
                .toList();
        return image.with(others, image.channels(), image.systems());
    }

    /** Returns what puts them back, which must follow the tables' restore. */
    Runnable prepare(Image image, Thawer thawer) {
        List<Runnable> loads = parts.stream()
                .map(part -> ValueException.within(nameOf(part), () -> prepare(part, image, thawer)))
                .toList();
        return () -> loads.forEach(Runnable::run);
    }

    private static <S extends Record> Runnable prepare(SavedPart<S> part, Image image, Thawer thawer) {
        S saved = image.resources().stream()
                .filter(resource -> holds(resource, part))
                .findFirst()
                .map(resource -> part.savedAs().cast(thawer.thaw(resource.value(), part.savedAs())))
                .orElse(null);
        return ValueException.blaming(() -> "loading them", () -> part.prepare(saved, thawer::report));
    }

    private static boolean holds(ResourceImage resource, SavedPart<?> part) {
        return resource.type().equals(part.savedAs().getName());
    }

    private static String nameOf(SavedPart<?> part) {
        return "the " + part.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
