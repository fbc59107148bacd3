package dev.heddle.cluster;

import dev.heddle.cluster.Message.Entry;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Which version of the user's program this is. A snapshot can be migrated, but frames replay to the same state only
 * under the code that ran them.
 *
 * @param name a number that the user gave, or else a hash of the program
 */
record Release(String name, boolean replaysOthers) {
    private static final String HASHED = "code-";

    /** Names the program by the contents of its class path, its module path, and the place that a class came from. */
    static String nameOfCode(Class<?> type) throws IOException {
        // The working folder is the default class path, and may hold anything.
        Set<Path> roots = Stream.of("java.class.path", "jdk.module.path")
                .flatMap(path -> Stream.of(System.getProperty(path, "").split(File.pathSeparator)))
                .filter(entry -> !entry.isEmpty() && !entry.equals("."))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .filter(Files::exists)
                .collect(Collectors.toCollection(HashSet::new));
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source != null
                && source.getLocation() != null
                && source.getLocation().getProtocol().equals("file")) {
            roots.add(Path.of(URI.create(source.getLocation().toString())));
        }
        // A sum does not depend on the order of the files, nor on where they lie.
        long sum = 0;
        for (Path root : roots) {
            try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : files.filter(
                                path -> path.toString().matches(".*\\.(class|jar|java)") && Files.isRegularFile(path))
                        .toList()) {
                    CRC32C checksum = new CRC32C();
                    checksum.update(Files.readAllBytes(file));
                    sum += checksum.getValue();
                }
            }
        }
        return HASHED + Long.toHexString(sum);
    }

    boolean isNumbered() {
        return !name.startsWith(HASHED);
    }

    /** Throws unless this release may go on from these entries, which start at a checkpoint. */
    void requireReadable(String world, List<Entry> entries) {
        String writer = entries.get(0).release();
        if (isNumbered() && !writer.startsWith(HASHED) && Integer.parseInt(writer) > Integer.parseInt(name)) {
            throw new IllegalStateException("Release " + writer + " has saved it, and this node has the older release "
                    + name + ". Upgrade the node. To roll back, give the old code a new, higher number.");
        }
        if (!writer.equals(name) && entries.stream().anyMatch(Entry::hasFrames)) {
            String problem = "Release " + writer + " did not stop in good order, and this is release " + name
                    + ", which may replay its journal to another state.";
            if (!replaysOthers) {
                throw new IllegalStateException(
                        problem
                                + " Start the old release and close it, or accept that with replayOldJournals() on the node's builder.");
            }
            LogBridge.LOG.log(System.Logger.Level.WARNING, "Replaying the world '" + world + "'. " + problem);
        }
    }
}
