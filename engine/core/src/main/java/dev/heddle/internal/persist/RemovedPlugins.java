package dev.heddle.internal.persist;

import dev.heddle.SavedFields;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import java.util.List;
import java.util.Set;

/**
 * Drops what the state and hierarchy plugins have saved for themselves, where a program no longer has them or one of
 * its types of state. A plugin that is gone cannot add such rules, and users should not have to know its private types.
 *
 * <p>The names here are those that files hold, from the first release on. So this is a migration of saved data, for old
 * and new snapshots alike. The plugins never call it, and an app that still has all that it saved loses nothing by it.
 */
final class RemovedPlugins {
    private static final Set<String> PRIVATE_RESOURCES =
            Set.of("dev.heddle.state.Requests", "dev.heddle.hierarchy.Links$Installed");
    private static final String TIED_TO_A_STATE = "dev.heddle.state.DespawnOnExit";

    private RemovedPlugins() {}

    /** An entity whose state is discarded stays, and is no longer tied to it. */
    static void addRules(AppSnapshotRules rules) {
        if (rules.discardsAny()) {
            rules.addSplit(TIED_TO_A_STATE, fields -> hasDiscardedState(fields) ? List.of() : List.of(fields));
        }
    }

    /** A state that the app does not know is not null but an error, which the restore then reports. */
    private static boolean hasDiscardedState(SavedFields fields) {
        try {
            fields.get("state", Enum.class);
            return false;
        } catch (IllegalArgumentException nullOrUnknown) {
            return nullOrUnknown.getCause() == null;
        }
    }

    static Image dropResources(Image image, Set<Class<?>> builderResources) {
        List<ResourceImage> kept = image.resources().stream()
                .filter(saved -> !PRIVATE_RESOURCES.contains(saved.type())
                        || builderResources.stream()
                                .anyMatch(type -> type.getName().equals(saved.type())))
                .toList();
        return image.with(kept, image.channels(), image.systems());
    }
}
