package dev.heddle.internal.persist.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The last steps of replacing a file, which fail in other ways on each operating system. Tests override the single
 * calls to stand in for those systems.
 */
class Disk {
    /** Each wait is twice the one before, so they add up to about two seconds. */
    private static final long LONGEST_WAIT_MILLIS = 1024;

    /** What a file system answers if it has no way to sync a folder, as some network shares do. */
    private static final Set<String> CANNOT_SYNC =
            Set.of("Invalid argument", "Operation not supported", "Bad file descriptor");

    /** Windows refuses the move while another program, such as a virus scanner, has either file open. */
    final void moveOver(Path draft, Path target) throws IOException {
        for (long wait = 1; ; wait *= 2) {
            try {
                move(draft, target);
                return;
            } catch (FileSystemException refused) {
                // Every other subclass names a cause that waiting cannot cure.
                if (!(refused instanceof AccessDeniedException) && refused.getClass() != FileSystemException.class) {
                    throw refused;
                }
                if (wait > LONGEST_WAIT_MILLIS) {
                    refused.addSuppressed(
                            new IOException("The move was tried for two seconds. Close any program that has " + target
                                    + " open, and check its permissions."));
                    throw refused;
                }
                pause(wait);
            }
        }
    }

    /** Makes the move outlast a power cut, where the system has a way to. */
    final void syncFolder(Path folder, Path target) throws IOException {
        try {
            force(folder);
        } catch (AccessDeniedException | UnsupportedOperationException cannotOpen) {
            // Windows cannot open a folder, and elsewhere a folder may allow writing and not reading.
        } catch (IOException failure) {
            if (folder.getFileSystem().equals(FileSystems.getDefault())
                    && !CANNOT_SYNC.contains(String.valueOf(failure.getMessage()))) {
                throw new IOException(
                        target
                                + " was replaced, but its folder could not be synced, so a power cut may bring the old file back."
                                + " Check the disk, and write it again.",
                        failure);
            }
        }
    }

    void move(Path draft, Path target) throws IOException {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    }

    void force(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }

    void pause(long millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
}
