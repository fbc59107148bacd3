package dev.heddle.internal.frame;

import dev.heddle.internal.image.Image;
import java.util.List;
import java.util.Map;

/**
 * An image, with what the process that took it knows about it.
 *
 * @param types the classes that its names stand for; empty if it was read from a file
 * @param undeclared the names of those that a new process of the same app would not know
 */
public record Taken(Image image, Map<String, Class<?>> types, List<String> undeclared, boolean isFromFile) {
    public static Taken fromFile(Image image) {
        return new Taken(image, Map.of(), List.of(), true);
    }
}
