package dev.heddle.internal.persist.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.App;
import dev.heddle.internal.format.VersionOne;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.storage.StorageAudit;
import dev.heddle.snapshot.DamagedFileException;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.support.Samples;
import dev.heddle.support.SnapshotBytes;
import dev.heddle.support.Village;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Mutates snapshots and logs, mostly beneath their checksums. It takes a seed and a number of rounds, and prints the
 * outcomes seen.
 */
final class Fuzzer {
    enum Outcome {
        DAMAGED,
        REFUSED,
        RESTORED,
        LOG_DAMAGED,
        LOG_CUT_SHORT,
        LOG_READ
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Subject(App app, byte[] payload) {}

    private static final Logger WARNINGS = Logger.getLogger("dev.heddle");
    private static final long[] EDGES = {
        0, 1, -1, Long.MAX_VALUE, Long.MIN_VALUE, 1L << 62, 1L << 32, (1L << 32) + (1 << 29) - 1
    };
    private static final byte[][] HUGE_COUNTS = {{-9, -1, -1, -1, 7}, {-128, -128, -128, -128, 2}, {-1, -1, -1, 15}};

    private final Random random;
    private final List<Subject> subjects = new ArrayList<>();
    private final List<byte[]> logBlocks;

    private Fuzzer(long seed) throws IOException {
        random = new Random(seed);
        App village = App.builder().threads(1).addPlugin(Village.plugin(1)).build();
        Village.run(village, 12);
        App varied = VersionOne.populated();
        App tiny = App.builder()
                .threads(1)
                .addResource(new Samples.Box(1))
                .snapshotRules(Samples::declare)
                .build();
        tiny.world().spawn(new Samples.Box(Set.of(new Samples.Pair<>(1, Samples.Colour.RED))), Samples.Colour.GREEN);
        for (App app : List.of(village, varied, tiny)) {
            subjects.add(new Subject(app, Payloads.of(SnapshotBytes.of(app)).get(0)));
        }
        Image image = SnapshotFile.read(new ByteArrayInputStream(SnapshotBytes.of(varied)));
        List<Object> values =
                image.resources().stream().map(ResourceImage::value).toList();
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        LogWriter writer = new LogWriter(log);
        writer.write(new LogBlock.State(image));
        writer.write(new LogBlock.Frame(List.of(new LogBlock.Input("send", List.of(1L), values))));
        writer.write(new LogBlock.Frame(List.of()));
        logBlocks = Payloads.of(log.toByteArray());
    }

    public static void main(String[] arguments) throws Exception {
        WARNINGS.setLevel(Level.OFF);
        Fuzzer fuzzer = new Fuzzer(Long.parseLong(arguments[0]));
        Set<Outcome> seen = EnumSet.noneOf(Outcome.class);
        ExecutorService worker = Executors.newSingleThreadExecutor();
        for (int round = 0; round < Integer.parseInt(arguments[1]); round++) {
            try {
                seen.add(worker.submit(round % 5 == 0 ? (Callable<Outcome>) fuzzer::log : fuzzer::snapshot)
                        .get(60, TimeUnit.SECONDS));
            } catch (ExecutionException | TimeoutException failure) {
                new AssertionError("Seed " + arguments[0] + ", round " + round, failure).printStackTrace(System.out);
                System.exit(1);
            }
        }
        worker.shutdown();
        System.out.println(seen);
    }

    private Outcome snapshot() throws IOException {
        Subject subject = subjects.get(random.nextInt(subjects.size()));
        Snapshot snapshot;
        try {
            snapshot = SnapshotBytes.read(mutatedFile(Header.SNAPSHOT, List.of(subject.payload)));
        } catch (DamagedFileException expected) {
            return Outcome.DAMAGED;
        }
        App app = subject.app;
        long before = Snapshot.checksum(app.world());
        try {
            snapshot.restoreInto(app);
        } catch (IllegalArgumentException refused) {
            assertThat(refused).hasMessageStartingWith("The snapshot does not fit");
            assertThat(Snapshot.checksum(app.world())).isEqualTo(before);
            return Outcome.REFUSED;
        }
        StorageAudit.check(app.world());
        app.world().trim();
        StorageAudit.check(app.world());
        // What was loaded must be fit to save again.
        SnapshotBytes.of(app);
        return Outcome.RESTORED;
    }

    private Outcome log() throws IOException {
        try {
            LogReader reader = new LogReader(new ByteArrayInputStream(mutatedFile(Header.LOG, logBlocks)));
            for (int blocks = 1; reader.next() != null; blocks++) {
                assertThat(blocks).isLessThanOrEqualTo(logBlocks.size());
            }
            return reader.wasCutShort() ? Outcome.LOG_CUT_SHORT : Outcome.LOG_READ;
        } catch (Damaged expected) {
            return Outcome.LOG_DAMAGED;
        }
    }

    private byte[] mutatedFile(Header header, List<byte[]> original) throws IOException {
        if (random.nextInt(8) == 0) {
            return mutated(Payloads.file(header, original));
        }
        List<byte[]> blocks = new ArrayList<>(original);
        do {
            int index = random.nextInt(blocks.size());
            blocks.set(index, mutated(blocks.get(index)));
        } while (random.nextInt(3) == 0);
        return Payloads.file(header, blocks);
    }

    private byte[] mutated(byte[] bytes) {
        if (bytes.length == 0) {
            return bytes;
        }
        int at = random.nextInt(bytes.length);
        int from = random.nextInt(bytes.length);
        byte[] piece = Arrays.copyOfRange(bytes, from, from + 1 + random.nextInt(24));
        return switch (random.nextInt(10)) {
            case 0, 1 -> spliced(bytes, at, 1, (byte) (bytes[at] ^ (1 << random.nextInt(8))));
            case 2, 3 -> spliced(bytes, at, 1, (byte) random.nextInt(14));
            case 4 -> spliced(bytes, at, 1, (byte) (bytes[at] + (random.nextBoolean() ? 1 : -1)));
            case 5 -> spliced(bytes, at, 1, HUGE_COUNTS[random.nextInt(HUGE_COUNTS.length)]);
            case 6 ->
                spliced(
                        bytes,
                        at,
                        8,
                        ByteBuffer.allocate(8)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putLong(EDGES[random.nextInt(EDGES.length)])
                                .array());
            case 7 -> spliced(bytes, at, random.nextBoolean() ? piece.length : 0, piece);
            case 8 -> spliced(bytes, at, piece.length);
            default -> Arrays.copyOf(bytes, at);
        };
    }

    private static byte[] spliced(byte[] bytes, int at, int removed, byte... inserted) {
        int rest = Math.min(bytes.length, at + removed);
        return ByteBuffer.allocate(at + inserted.length + bytes.length - rest)
                .put(bytes, 0, at)
                .put(inserted)
                .put(bytes, rest, bytes.length - rest)
                .array();
    }
}
