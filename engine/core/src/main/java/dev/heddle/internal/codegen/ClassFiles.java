package dev.heddle.internal.codegen;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads the class file behind a loaded class. */
public final class ClassFiles {
    private ClassFiles() {}

    /** The bytes, or null if the class's loader does not offer them. */
    public static byte @Nullable [] of(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException unreadable) {
            return null;
        }
    }
}
