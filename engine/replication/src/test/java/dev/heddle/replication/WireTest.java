package dev.heddle.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.inspect.Inspect;
import dev.heddle.replication.Game.Health;
import dev.heddle.replication.Game.Hit;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WireTest {
    enum Mood {
        CALM,
        WILD
    }

    record Size(float width, double height) {}

    record All(boolean flag, byte tiny, short small, long large, String text, Mood mood, Entity other, Size size) {}

    private static final Schema SCHEMA = Schema.of(Size.class, All.class, Health.class)
            .quantised(Size.class, 0.25)
            .withEvent(Hit.class, Hit::target);

    private static List<byte[]> messagesOf(Schema schema, List<Consumer<World>> ticks) {
        Replication replication = Replication.builder(schema).build();
        List<Update> updates = new ArrayList<>();
        try (App app = App.builder().threads(1).addPlugin(replication).build();
                Viewer viewer = replication.connect(3, View.everything(null), updates::add)) {
            for (Consumer<World> tick : ticks) {
                tick.accept(app.world());
                app.advance(Duration.ZERO);
                viewer.acknowledge(updates.get(updates.size() - 1).receipt());
            }
        }
        return updates.stream().map(Update::toBytes).toList();
    }

    private static void populate(World world) {
        Entity first = world.spawn(new Size(1.1f, -7.9), new Health(-3));
        world.spawn(new All(
                true,
                (byte) -128,
                (short) 300,
                Long.MIN_VALUE,
                "Zo\u00eb",
                Mood.WILD,
                first,
                new Size(Float.NaN, 0.1)));
        world.spawn(new All(false, (byte) 0, (short) 0, 0, null, null, null, null));
        world.trigger(new Hit(first, 5));
    }

    @Test
    void theManualsExampleHasTheseBytes() {
        byte[] message = messagesOf(Schema.of(Health.class), List.of(world -> world.spawn(new Health(-3))))
                .get(0);
        assertThat(HexFormat.of().formatHex(message, 0, message.length - 4))
                .isEqualTo("01030100" + "01010112"
                        + HexFormat.of().formatHex("Health(points:int)".getBytes(StandardCharsets.UTF_8)) + "00"
                        + "01000101010105" + "0000");
    }

    @Test
    void everyKindOfFieldArrivesAndQuantisingHidesSmallChanges() {
        List<byte[]> messages = messagesOf(
                SCHEMA,
                List.of(
                        WireTest::populate,
                        world -> world.insert(
                                world.query().with(Size.class).single().entity(), new Size(1.05f, -8.1))));
        try (Game.Client client = new Game.Client(SCHEMA)) {
            client.apply(messages.get(0));
            World world = client.app.world();
            assertThat(Inspect.entities(world).stream().flatMap(entity -> Inspect.componentsOf(world, entity).stream()))
                    .contains(
                            new Size(1, -8),
                            new Health(-3),
                            new All(
                                    true,
                                    (byte) -128,
                                    (short) 300,
                                    Long.MIN_VALUE,
                                    "Zo\u00eb",
                                    Mood.WILD,
                                    world.query().with(Size.class).single().entity(),
                                    new Size(Float.NaN, 0.1)),
                            new All(false, (byte) 0, (short) 0, 0, null, null, null, null));
            assertThat(messages.get(1)).hasSize(12);
        }
    }

    @Test
    void anOlderClientSkipsWhatItLacksOrHasInAnotherForm() {
        try (Game.Client client = new Game.Client(Schema.of(Health.class, Size.class))) {
            client.apply(messagesOf(SCHEMA, List.of(WireTest::populate)).get(0));
            assertThat(client.inserted).containsExactly(new Health(-3));
            assertThat(client.hits).isEmpty();
            assertThat(client.mirror.skippedTypes())
                    .containsExactly(
                            "Size(width:int*0.25,height:int*0.25)",
                            "All(flag:bool,tiny:int,small:int,large:int,text:text,mood:{CALM|WILD},other:entity,size:(width:float,height:double))",
                            "Hit(target:entity,number:int)");
        }
    }

    @Test
    void refusalsNameTheirCause() {
        List<byte[]> messages = messagesOf(
                SCHEMA,
                List.of(
                        WireTest::populate,
                        world ->
                                world.query().with(All.class).forEach(row -> world.insert(row.entity(), new Health(1))),
                        world -> world.query()
                                .with(All.class, Health.class)
                                .forEach(row -> world.insert(row.entity(), new Size(1, 1)))));
        byte[] newer = messages.get(0).clone();
        newer[0] = 2;
        try (Game.Client client = new Game.Client(SCHEMA)) {
            Map.of(
                            "checksum",
                            Arrays.copyOf(messages.get(0), 30),
                            "no message has more",
                            new byte[Wire.MOST_BYTES + 1],
                            "Upgrade",
                            sealed(newer),
                            "from its start",
                            messages.get(1))
                    .forEach((cause, bytes) ->
                            assertThatThrownBy(() -> client.apply(bytes)).hasMessageContaining(cause));
            client.apply(messages.get(0));
            assertThatThrownBy(() -> client.apply(messages.get(2))).hasMessageContaining("Acknowledge only");
        }
    }

    private static byte[] sealed(byte[] bytes) {
        ByteBuffer.wrap(bytes).putInt(bytes.length - 4, (int) ByteReader.checksumOf(bytes, bytes.length - 4));
        return bytes;
    }

    /** The checksum is mended, so that the damage reaches the decoder. */
    @Test
    void anyBytesAreAppliedOrElseRefusedWithNothingChanged() throws BadMessageException {
        List<byte[]> messages = messagesOf(SCHEMA, List.of(WireTest::populate, world -> {
            Inspect.entities(world).stream().limit(2).forEach(world::despawn);
            populate(world);
        }));
        Random random = new Random(1);
        int refused = 0;
        try (App app = App.builder().threads(1).build()) {
            World world = app.world();
            for (int round = 0; round < 20_000; round++) {
                Mirror mirror = new Mirror(SCHEMA);
                if (round % 2 == 1) {
                    mirror.apply(world, messages.get(0));
                }
                byte[] whole = messages.get(round % 2);
                byte[] damaged =
                        Arrays.copyOf(whole, random.nextInt(5) == 0 ? 5 + random.nextInt(whole.length) : whole.length);
                for (int faults = 1 + random.nextInt(3); faults > 0; faults--) {
                    damaged[random.nextInt(damaged.length)] =
                            (byte) (random.nextBoolean() ? random.nextInt(4) : random.nextInt());
                }
                List<List<Object>> before = stateOf(world);
                try {
                    mirror.apply(world, sealed(damaged));
                } catch (BadMessageException expected) {
                    refused++;
                    assertThat(stateOf(world)).isEqualTo(before);
                    assertThat(mirror.apply(world, whole)).isTrue();
                }
                Inspect.entities(world).forEach(world::despawn);
            }
        }
        assertThat(refused).isBetween(5_000, 18_000);
    }

    private static List<List<Object>> stateOf(World world) {
        return Inspect.entities(world).stream()
                .map(entity -> Inspect.componentsOf(world, entity))
                .toList();
    }
}
