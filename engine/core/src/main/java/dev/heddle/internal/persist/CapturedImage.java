package dev.heddle.internal.persist;

import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.storage.Locations;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An image, with what the process that took it knows about it.
 *
 * @param types the classes that its names stand for; empty if it was read from a file
 * @param undeclared the names of those that a new process of the same app would not know
 * @param locations where each entity is, which follows from the image and only saves time
 */
public record CapturedImage(
        Image image,
        Map<String, Class<?>> types,
        List<String> undeclared,
        @Nullable Locations locations,
        boolean isFromFile) {
    public static CapturedImage fromFile(Image image) {
        return new CapturedImage(image, Map.of(), List.of(), null, true);
    }
}
