package dev.heddle.internal.persist.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.app.App;
import dev.heddle.snapshot.DamagedFileException;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Components;
import dev.heddle.support.SnapshotBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageTest {
    @TempDir
    Path folder;

    private static byte[] holding(Object resource) throws IOException {
        try (App app = App.builder().threads(1).addResource(resource).build()) {
            return SnapshotBytes.of(app);
        }
    }

    private static byte[] small() throws IOException {
        return holding(new Components.Name("small"));
    }

    private void assertRefused(byte[] bytes, String... named) throws IOException {
        Path file = Files.write(folder.resolve("world.bin"), bytes);
        assertThatThrownBy(() -> Snapshot.readFrom(file))
                .isInstanceOf(DamagedFileException.class)
                .hasMessageContaining(file.toString())
                .hasMessageContainingAll(named);
    }

    @Test
    void aFileCutAtAnyLengthIsRefusedAsCutShort() throws IOException {
        byte[] whole = small();
        for (int length = 1; length < whole.length; length++) {
            assertRefused(Arrays.copyOf(whole, length), "cut short", "after " + length + " byte");
        }
    }

    @Test
    void aFlippedBitAnywhereIsRefused() throws IOException {
        byte[] whole = small();
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThatThrownBy(() -> SnapshotBytes.read(flipped))
                    .isInstanceOf(DamagedFileException.class)
                    .hasMessageContaining(bit < 64 ? "not a snapshot" : "checksum");
        }
    }

    @Test
    void aChunkThatIsRepeatedOrLostIsRefused() throws IOException {
        byte[] whole = holding(new Components.Name("x".repeat(5 * Chunks.MAX_PAYLOAD)));
        int chunk = Chunks.HEAD + Chunks.MAX_PAYLOAD + Chunks.TAIL;
        byte[] repeated = whole.clone();
        System.arraycopy(whole, Header.BYTES + chunk, repeated, Header.BYTES + 2 * chunk, chunk);
        assertRefused(repeated, "checksum");
        assertRefused(Arrays.copyOf(whole, Header.BYTES + chunk), "cut short");
    }

    @Test
    void eachOtherKindOfWrongFileHasItsOwnMessage() throws IOException {
        assertRefused(new byte[0], "is empty");
        assertRefused("{\"world\": []}".getBytes(StandardCharsets.UTF_8), "is not a snapshot");
        assertRefused(Header.LOG.bytes(), "is an input log, not a snapshot");
        assertRefused(Arrays.copyOf(small(), small().length + 1), "more bytes follow");
    }

    @Test
    void everyVersionFromTheFirstIsReadAndANewerOneIsRefusedByName() throws IOException {
        assertThat(Header.SNAPSHOT.read(new ByteArrayInputStream(small()))).isEqualTo(2);
        assertThat(logOfVersion(2)).isEqualTo(Header.LOG.bytes());
        for (int version = 1; version <= 2; version++) {
            assertThat(SnapshotBytes.read(withVersion(small(), version)).frame())
                    .isZero();
            assertThat(new LogReader(new ByteArrayInputStream(logOfVersion(version))).version())
                    .isEqualTo(version);
        }
        assertRefused(withVersion(small(), 0), "version is 0");
        assertRefused(withVersion(small(), 3), "newer", "version 3", "latest known is 2", "Upgrade");
        assertRefused(withVersion(small(), -1), "newer", "version 4294967295");
        assertThatThrownBy(() -> new LogReader(new ByteArrayInputStream(logOfVersion(3))))
                .hasMessageContainingAll("newer", "version 3", "latest known is 2", "Upgrade");
    }

    private static byte[] logOfVersion(int version) {
        return withVersion(Header.LOG.bytes(), version);
    }

    private static byte[] withVersion(byte[] file, int version) {
        ByteBuffer.wrap(file)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(8, version)
                .putInt(12, Chunks.checksum(0, file, 0, 12));
        return file;
    }
}
