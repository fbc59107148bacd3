package dev.heddle.examples.jme;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.util.NativeLibrary;
import com.jme3.system.NativeLibraryLoader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Minie's native library. */
public final class BulletLibrary {
    // Minie logs each body that it makes. A logger that nobody holds forgets its level.
    private static final Logger MINIE = Logger.getLogger("com.jme3.bullet");
    private static boolean loaded;

    private BulletLibrary() {}

    /** Call it before {@code Application.start}, which would otherwise leave a copy in the working folder. */
    public static synchronized void load() {
        if (loaded) {
            return;
        }
        try {
            File folder = Files.createTempDirectory("bulletjme").toFile();
            folder.deleteOnExit();
            NativeLibraryLoader.setCustomExtractionFolder(folder.getPath());
            NativeLibraryLoader.loadNativeLibrary("bulletjme", true);
            Stream.of(requireNonNull(folder.listFiles())).forEach(File::deleteOnExit);
            NativeLibrary.setStartupMessageEnabled(false);
            MINIE.setLevel(Level.WARNING);
            loaded = true;
        } catch (IOException noFolder) {
            throw new UncheckedIOException(noFolder);
        }
    }
}
