package dev.heddle.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.app.App;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    /** Stops in the middle of a write until its input ends. */
    static final class StuckWriter {
        public static void main(String[] arguments) throws IOException {
            AtomicFile.replace(Path.of(arguments[0]), out -> {
                out.write(Header.SNAPSHOT.bytes());
                System.out.println("half way");
                throw new IOException("The test has gone: " + System.in.read());
            });
        }
    }

    private static void save(Path file, int frames) throws IOException {
        try (App app = App.builder().threads(1).build()) {
            IntStream.range(0, frames).forEach(frame -> app.update());
            Snapshot.take(app).writeTo(file);
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    @Test
    void aKilledWriterLeavesTheOldFileWholeAndTheNextWriteClearsUp() throws IOException {
        Path file = folder.resolve("world");
        save(file, 1);
        try (ChildJvm writer = new ChildJvm(List.of(), StuckWriter.class, file)) {
            writer.awaitLine("half way");
            assertThat(Snapshot.readFrom(file).frame()).isEqualTo(1);
            save(file, 2);
            assertThat(files()).as("a live writer's draft is left alone").hasSize(2);
        }
        assertThat(Snapshot.readFrom(file).frame()).isEqualTo(2);
        assertThat(files()).hasSize(2);
        save(file, 3);
        assertThat(files()).containsExactly(file);
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = folder.resolve("world");
        save(file, 1);
        assertThatThrownBy(() -> AtomicFile.replace(file, out -> {
                    out.write(1);
                    throw new IOException("The disk is full.");
                }))
                .hasMessageContaining("full");
        assertThat(Snapshot.readFrom(file).frame()).isOne();
        assertThat(files()).containsExactly(file);
    }

    @Test
    void writesInOneProcessLeaveEachOthersDraftsAlone() throws IOException {
        AtomicFile.replace(folder.resolve("outer"), out -> save(folder.resolve("inner"), 0));
        assertThat(files()).containsExactlyInAnyOrder(folder.resolve("outer"), folder.resolve("inner"));
    }

    @Test
    void anInterruptedThreadSavesAndStaysInterrupted() throws IOException {
        Thread.currentThread().interrupt();
        AtomicFile.replace(folder.resolve("world"), out -> out.write(7));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("world")).hasBinaryContent(new byte[] {7});
    }

    @Test
    void aFolderOrAMissingFolderIsNamed() {
        assertThatThrownBy(() -> save(folder, 0)).hasMessageContainingAll(folder.toString(), "not a regular file");
        assertThatThrownBy(() -> save(folder.resolve("gone/world"), 0))
                .isInstanceOf(NoSuchFileException.class)
                .hasMessageEndingWith("gone");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no POSIX permissions.")
    void aLinkIsFollowedAndPermissionsAreKept() throws IOException {
        Path file = folder.resolve("world");
        Path link = Files.createSymbolicLink(folder.resolve("latest"), Path.of("world"));
        save(link, 1);
        Set<PosixFilePermission> permissions = PosixFilePermissions.fromString("r--rw----");
        Files.setPosixFilePermissions(file, permissions);
        save(link, 2);
        assertThat(link).isSymbolicLink();
        assertThat(Snapshot.readFrom(file).frame()).isEqualTo(2);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
    }
}
