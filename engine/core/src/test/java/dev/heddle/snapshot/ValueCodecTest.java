package dev.heddle.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.SnapshotRules;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.support.Samples;
import dev.heddle.support.Warnings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueCodecTest {
    private static final int LIMIT = 1 << 20;

    @SuppressWarnings("ArrayRecordComponent") // Compared field by field.
    record Order(Entity unit, List<String> route, long[] times) {}

    record OldLife(int hp) {}

    record Life(float points) {}

    record Secret(int code) {}

    private static ValueCodec codec(Consumer<SnapshotRules> rules) {
        try (App app = App.builder().threads(1).snapshotRules(rules).build()) {
            return ValueCodec.of(app, LIMIT);
        }
    }

    private final ValueCodec codec = codec(rules -> rules.declare(Order.class, OldLife.class));

    @Test
    void everyKindOfValueComesBack() throws IOException {
        ValueCodec all = codec(Samples::declare);
        for (Object value : Samples.values()) {
            Samples.Box box = new Samples.Box(value);
            assertThat(Checksums.ofValue(all.decode(all.encode(box), Samples.Box.class)))
                    .isEqualTo(Checksums.ofValue(box));
        }
        assertThat(all.decode(all.encode(7), int.class)).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20, 31, 32, 128, 8_191, 8_192, 30_000})
    void aValueOfAnySizeComesBack(int length) throws IOException {
        Order order = new Order(
                Entity.fromBits(1L << 32),
                List.of("a"),
                LongStream.range(0, length).toArray());
        assertThat(codec.decode(codec.encode(order), Order.class))
                .usingRecursiveComparison()
                .isEqualTo(order);
    }

    @Test
    void theBytesNeverChange() throws IOException {
        byte[] released = HexFormat.of()
                .parseHex(
                        "8948454456414c0a0200000078edf6d813000080f6b198850b000700084f5054494f4e414c01050700000093dd2f8c");
        assertThat(codec.encode(Optional.of(7))).isEqualTo(released);
        assertThat(codec.decode(released, Object.class)).isEqualTo(Optional.of(7));
    }

    @Test
    void aLaterProgramReadsThroughItsMigrations() throws IOException {
        ValueCodec later = codec(rules -> rules.addFormerName(Life.class, OldLife.class.getName())
                .addMigration(
                        Life.class,
                        fields -> fields.set("points", (float) fields.get("hp", int.class))
                                .remove("hp")));
        assertThat(later.decode(codec.encode(new OldLife(3)), Object.class)).isEqualTo(new Life(3));
    }

    @Test
    void aDifferenceThatNoRuleExplainsIsLoggedWithoutAFlood() throws IOException {
        ValueCodec later = codec(rules -> rules.addFormerName(Life.class, OldLife.class.getName()));
        try (Warnings warnings = Warnings.capture()) {
            for (int time = 0; time < 100; time++) {
                assertThat(later.decode(codec.encode(new OldLife(3)), Life.class))
                        .isEqualTo(new Life(0));
            }
            assertThat(warnings.messages())
                    .hasSize(7)
                    .allSatisfy(warning -> assertThat(warning).contains("'hp'", "'points'"));
        }
    }

    @Test
    void onlyDeclaredTypesAreEncodedOrBuilt() {
        byte[] secret = codec(rules -> rules.declare(Secret.class)).encode(List.of(new Secret(1)));
        assertThatThrownBy(() -> codec.decode(secret, Object.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("does not declare", Secret.class.getName());
        assertThatThrownBy(() -> codec.encode(List.of(new Secret(1))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("does not declare", Secret.class.getName(), "snapshotRules");
    }

    @Test
    void misuseIsRefusedWithItsCause() {
        assertThatThrownBy(() -> codec.decode(codec.encode("text"), Order.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("String", "Order", "Decode it as its own type");
        assertThatThrownBy(() -> codec.encode(new Random(1))).hasMessageContaining("system.random()");
        assertThatThrownBy(() ->
                        codec(rules -> rules.declareTransient(Secret.class)).encode(new Secret(1)))
                .hasMessageContainingAll("Secret", "transient");
        assertThatThrownBy(() -> codec.encode(new byte[LIMIT])).hasMessageContaining("the limit is 1,048,576");
        try (App app = App.builder().threads(1).build()) {
            assertThatThrownBy(() -> ValueCodec.of(app, 0)).hasMessageContaining("positive");
        }
    }

    @Test
    void everyCutFlipAndAdditionIsRefused() {
        byte[] whole = codec.encode(new OldLife(3));
        for (int at = 0; at < whole.length; at++) {
            assertRefused(Arrays.copyOf(whole, at), at == 0 ? "is empty" : "is cut short");
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                byte[] flipped = whole.clone();
                flipped[at] ^= (byte) (1 << bit);
                assertRefused(flipped, at < 8 ? "is not an encoded value" : "checksum");
            }
        }
        assertRefused(Arrays.copyOf(whole, whole.length + 1), "more bytes follow");
    }

    @Test
    void oversizedForeignAndNewerBytesAreRefused() throws IOException {
        assertRefused(new byte[LIMIT + 1], "the limit is 1,048,576");
        ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
        try (App app = App.builder().threads(1).build()) {
            Snapshot.take(app).writeTo(snapshot);
        }
        assertRefused(snapshot.toByteArray(), "is a snapshot, not an encoded value");
        ByteBuffer newer =
                ByteBuffer.wrap(codec.encode(1)).order(ByteOrder.LITTLE_ENDIAN).putInt(8, 3);
        assertRefused(newer.putInt(12, crc(0, newer.array(), 0, 12)).array(), "Upgrade Heddle");
    }

    @Test
    void changedContentsWithGoodChecksumsGiveAValueOrARefusal() {
        ValueCodec all = codec(Samples::declare);
        List<Object> values = Samples.values();
        Random random = new Random(1);
        int refusals = 0;
        for (int round = 0; round < 3_000; round++) {
            byte[] bytes = all.encode(new Samples.Box(values.get(round % values.size())));
            int length = bytes.length - 28;
            bytes[24 + random.nextInt(length)] = (byte) random.nextInt(random.nextBoolean() ? 13 : 256);
            ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            buffer.putInt(24 + length, crc(buffer.getInt(20), bytes, 24, length));
            try {
                assertThat(all.decode(bytes, Object.class)).isNotNull();
            } catch (DamagedFileException | IllegalArgumentException refused) {
                assertThat(refused.getMessage()).matches("(?s)The (array is damaged|encoded value does not fit).*");
                refusals++;
            }
        }
        assertThat(refusals).isBetween(1, 2_999);
    }

    @Test
    void otherThreadsUseItWhileAFrameIsUnderWay() {
        AtomicReference<App> running = new AtomicReference<>();
        List<Object> decoded = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(4);
        try (App app = App.builder()
                .threads(1)
                .snapshotRules(rules -> rules.declare(Life.class))
                .addSystem(
                        Stage.UPDATE,
                        "wait",
                        system -> () -> IntStream.range(0, 200)
                                .mapToObj(number -> CompletableFuture.supplyAsync(
                                        () -> roundTrip(running.get(), new Life(number)), pool))
                                .toList()
                                .forEach(result -> decoded.add(result.join())))
                .build()) {
            running.set(app);
            app.update();
        } finally {
            pool.shutdown();
        }
        assertThat(decoded)
                .isEqualTo(IntStream.range(0, 200).mapToObj(Life::new).toList());
    }

    private static Object roundTrip(App app, Object value) {
        ValueCodec codec = ValueCodec.of(app, LIMIT);
        try {
            return codec.decode(codec.encode(value), Object.class);
        } catch (DamagedFileException damage) {
            throw new UncheckedIOException(damage);
        }
    }

    private void assertRefused(byte[] bytes, String cause) {
        assertThatThrownBy(() -> codec.decode(bytes, Object.class))
                .isInstanceOf(DamagedFileException.class)
                .hasMessageContaining(cause);
    }

    private static int crc(int previous, byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(previous)
                .flip());
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }
}
