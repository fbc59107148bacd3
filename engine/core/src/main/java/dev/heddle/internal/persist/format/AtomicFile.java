package dev.heddle.internal.persist.format;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a file whole or not at all, by way of a draft in the same folder.
 *
 * <p>A writer locks its draft, and the system frees the lock when the writer dies. So a draft that nobody has locked is
 * a leftover, which the next write in that folder deletes.
 */
final class AtomicFile {
    interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final String PREFIX = ".heddle-";
    private static final String SUFFIX = ".draft";
    private static final int MOST_LINKS = 40;

    /**
     * This process must not so much as open its own drafts: on POSIX, closing any handle of a file frees the process's
     * locks.
     */
    private static final Set<String> OWN_DRAFTS = ConcurrentHashMap.newKeySet();

    private AtomicFile() {}

    static void replace(Path file, Contents contents) throws IOException {
        replace(file, contents, new Disk());
    }

    /**
     * An interrupt closes the channel that its thread is using, and the thread that saves at shutdown is just the kind
     * that gets interrupted. So a thread that nobody else knows does the work. The caller waits for it whatever
     * happens, and keeps its interrupt.
     */
    static void replace(Path file, Contents contents, Disk disk) throws IOException {
        CompletableFuture<@Nullable Throwable> outcome = CompletableFuture.supplyAsync(
                () -> {
                    try {
                        replaceOnThisThread(file, contents, disk);
                        return null;
                    } catch (IOException | RuntimeException | Error failure) {
                        return failure;
                    }
                },
                work -> new Thread(work, "heddle-save").start());
        Throwable failure = outcome.join();
        if (failure instanceof IOException checked) {
            throw checked;
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw (RuntimeException) failure;
        }
    }

    private static void replaceOnThisThread(Path file, Contents contents, Disk disk) throws IOException {
        Path target = followLinks(file);
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new FileSystemException(
                    file.toString(), null, "It is not a regular file. Name one, or write to a stream.");
        }
        Path folder = requireNonNull(target.getParent()).toRealPath();
        deleteLeftovers(folder);
        boolean replaced;
        do {
            replaced = tryReplace(target, folder, contents, disk);
        } while (!replaced);
        disk.syncFolder(folder, target);
    }

    /** Unlike {@link Path#toRealPath}, it also follows a link to a file that does not exist yet. */
    private static Path followLinks(Path file) throws IOException {
        Path target = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(file.toString(), null, "Its symbolic links form a loop.");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** False if another process took the draft for a leftover, in the moment before it was locked. */
    private static boolean tryReplace(Path target, Path folder, Contents contents, Disk disk) throws IOException {
        String name = PREFIX + UUID.randomUUID() + SUFFIX;
        Path draft = folder.resolve(name);
        Set<PosixFilePermission> permissions = permissionsOf(target);
        FileAttribute<?>[] attributes = permissions == null
                ? new FileAttribute<?>[0]
                : new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(permissions)};
        OWN_DRAFTS.add(name);
        try (FileChannel channel =
                FileChannel.open(draft, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), attributes)) {
            lock(channel);
            if (Files.notExists(draft)) {
                return false;
            }
            if (permissions != null && !permissions.equals(permissionsOf(draft))) {
                // The umask has taken some away.
                Files.setPosixFilePermissions(draft, permissions);
            }
            contents.writeTo(Channels.newOutputStream(channel));
            channel.force(true);
            disk.moveOver(draft, target);
            return true;
        } catch (IOException | RuntimeException | Error failure) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        } finally {
            OWN_DRAFTS.remove(name);
        }
    }

    private static @Nullable Set<PosixFilePermission> permissionsOf(Path file) throws IOException {
        try {
            return Files.getPosixFilePermissions(file);
        } catch (NoSuchFileException | UnsupportedOperationException none) {
            return null;
        }
    }

    private static void lock(FileChannel channel) {
        try {
            channel.lock();
        } catch (IOException | UnsupportedOperationException | OverlappingFileLockException noLocks) {
            // Where nothing can be locked, nothing is taken for a leftover either.
        }
    }

    private static void deleteLeftovers(Path folder) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
            for (Path draft : drafts) {
                if (!OWN_DRAFTS.contains(String.valueOf(draft.getFileName()))
                        && Files.isRegularFile(draft, LinkOption.NOFOLLOW_LINKS)) {
                    deleteUnlessLocked(draft);
                }
            }
        } catch (IOException | DirectoryIteratorException unlisted) {
            // A folder may allow writing and not listing.
        }
    }

    private static void deleteUnlessLocked(Path draft) {
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.READ)) {
            if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
                Files.delete(draft);
            }
        } catch (IOException | UnsupportedOperationException | OverlappingFileLockException notOurs) {
            // It is gone already, or somebody else's.
        }
    }
}
