package dev.heddle.internal.persist.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.internal.persist.image.LogBlock;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class LogTest {
    private static final List<LogBlock> FRAMES = List.of(frame("one"), new LogBlock.Frame(List.of()), frame("three"));

    /** Where the header and each block end. */
    private final List<Integer> ends = new ArrayList<>();

    private static LogBlock frame(String text) {
        return new LogBlock.Frame(List.of(new LogBlock.Input("send", List.of(-1L, 2L), Arrays.asList(text, null))));
    }

    private byte[] log() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        LogWriter writer = new LogWriter(out);
        ends.add(out.size());
        for (LogBlock block : FRAMES) {
            writer.write(block);
            ends.add(out.size());
        }
        return out.toByteArray();
    }

    private static void assertReads(byte[] log, List<LogBlock> blocks, boolean cutShort) throws IOException {
        LogReader reader = new LogReader(new ByteArrayInputStream(log));
        for (LogBlock block : blocks) {
            assertThat(reader.next()).isEqualTo(block);
        }
        assertThat(reader.next()).isNull();
        assertThat(reader.next()).isNull();
        assertThat(reader.wasCutShort()).isEqualTo(cutShort);
    }

    @Test
    void aLogCutAnywhereGivesItsWholeBlocksWithOrWithoutZerosAfter() throws IOException {
        byte[] log = log();
        for (int length = Header.BYTES; length <= log.length; length++) {
            int cut = length;
            List<LogBlock> whole = FRAMES.subList(
                    0, (int) ends.stream().filter(end -> end <= cut).count() - 1);
            assertReads(Arrays.copyOf(log, cut), whole, !ends.contains(cut));
            assertReads(Arrays.copyOf(Arrays.copyOf(log, cut), 100_000), whole, true);
        }
    }

    @Test
    void aFlippedBitBeforeTheLastBlockIsAnError() throws IOException {
        byte[] log = log();
        for (int bit = 0; bit < 8 * ends.get(2); bit++) {
            byte[] flipped = log.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThatThrownBy(() -> assertReads(flipped, FRAMES, false)).isInstanceOf(Damaged.class);
        }
    }

    @Test
    void aSnapshotIsNotALog() {
        assertThatThrownBy(() -> new LogReader(new ByteArrayInputStream(Header.SNAPSHOT.bytes())))
                .hasMessageContaining("is a snapshot, not an input log");
    }

    @Test
    void aFrameOfAnySizeIsOneWriteAndAFlushAndNothingFollowsAFailure() throws IOException {
        List<String> calls = new ArrayList<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        AtomicBoolean full = new AtomicBoolean();
        LogWriter writer = new LogWriter(new FilterOutputStream(bytes) {
            @Override
            public void write(byte[] data, int from, int length) throws IOException {
                calls.add("write");
                bytes.write(data, from, full.get() ? length / 2 : length);
                if (full.getAndSet(false)) {
                    throw new IOException("The disk is full.");
                }
            }

            @Override
            public void flush() {
                calls.add("flush");
            }
        });
        calls.clear();
        LogBlock large = frame("x".repeat(200_000));
        writer.write(large);
        assertThat(calls).containsExactly("write", "flush");
        full.set(true);
        assertThatThrownBy(() -> writer.write(large)).hasMessageContaining("full");
        assertThatThrownBy(() -> writer.write(large)).hasMessageContaining("earlier write");
        assertReads(bytes.toByteArray(), List.of(large), true);
    }
}
