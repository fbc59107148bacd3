package dev.heddle.internal.persist.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.app.App;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.ChildJvm;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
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

    @Test
    void interruptsInTheMiddleOfAWriteDoNotLoseIt() throws IOException {
        Thread saver = Thread.currentThread();
        AtomicFile.replace(folder.resolve("world"), out -> {
            for (int each = 1; each <= 3; each++) {
                saver.interrupt();
                out.write(each);
            }
        });
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("world")).hasBinaryContent(new byte[] {1, 2, 3});
    }

    @Test
    void anInterruptedThreadReadsASnapshotAndALogAndStaysInterrupted() throws IOException {
        save(folder.resolve("world"), 2);
        try (App recorded = App.builder().threads(1).build();
                App replaying = App.builder().threads(1).build()) {
            try (Recording recording = Recording.start(recorded, folder.resolve("log"))) {
                recorded.update();
                assertThat(recording.gaps()).isEmpty();
            }
            Thread.currentThread().interrupt();
            assertThat(Snapshot.readFrom(folder.resolve("world")).frame()).isEqualTo(2);
            try (Replay replay = Replay.open(replaying, folder.resolve("log"))) {
                assertThat(replay.runToEnd()).isTrue();
            }
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    /** Refuses so many moves as Windows does while another program has the file open, and does not really wait. */
    private static final class HeldFile extends Disk {
        int refusals;
        long waited;

        HeldFile(int refusals) {
            this.refusals = refusals;
        }

        @Override
        void move(Path draft, Path target) throws IOException {
            if (refusals-- > 0) {
                throw refusals % 2 == 0
                        ? new AccessDeniedException(target.toString())
                        : new FileSystemException(target.toString(), null, "It is being used by another process");
            }
            super.move(draft, target);
        }

        @Override
        void pause(long millis) {
            waited += millis;
        }
    }

    @Test
    void aFileThatIsHeldForAWhileIsReplacedAndOneThatStaysHeldIsLeftWhole() throws IOException {
        Path file = folder.resolve("world");
        AtomicFile.replace(file, out -> out.write(1), new HeldFile(5));
        HeldFile forGood = new HeldFile(1_000);

        assertThatThrownBy(() -> AtomicFile.replace(file, out -> out.write(2), forGood))
                .isInstanceOf(FileSystemException.class)
                .hasStackTraceContaining("Close any program that has " + file);
        assertThat(forGood.waited).isEqualTo(2_047);
        assertThat(file).hasBinaryContent(new byte[] {1});
        assertThat(files()).containsExactly(file);
    }

    private static Disk failingToSync(IOException failure) {
        return new Disk() {
            @Override
            void force(Path unused) throws IOException {
                throw failure;
            }
        };
    }

    @Test
    void aFailedSyncOfTheFolderIsThrownUnlessTheSystemHasNone() throws IOException {
        Path file = folder.resolve("world");
        AtomicFile.replace(file, out -> out.write(1), failingToSync(new AccessDeniedException(folder.toString())));
        AtomicFile.replace(file, out -> out.write(2), failingToSync(new IOException("Invalid argument")));

        assertThatThrownBy(() -> AtomicFile.replace(
                        file, out -> out.write(3), failingToSync(new IOException("Input/output error"))))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(file.toString(), "was replaced", "power cut")
                .hasRootCauseMessage("Input/output error");
        assertThat(file).hasBinaryContent(new byte[] {3});
    }
}
