package dev.heddle.internal.persist.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.internal.frame.ClockReadings;
import dev.heddle.internal.persist.image.Cells;
import dev.heddle.internal.persist.image.ChannelImage;
import dev.heddle.internal.persist.image.ChannelKey;
import dev.heddle.internal.persist.image.Image;
import dev.heddle.internal.persist.image.ResourceImage;
import dev.heddle.internal.persist.image.SystemImage;
import dev.heddle.internal.persist.image.TableImage;
import dev.heddle.internal.schema.frozen.Form;
import dev.heddle.internal.schema.frozen.Frozen;
import dev.heddle.internal.storage.FreeIds;
import dev.heddle.internal.storage.ResourceSlot;
import dev.heddle.time.TimeSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files whose checksums are right, and whose contents no app could have had. */
class InvariantsTest {
    private static final long FIRST = 1L << 32;
    private static final ChannelKey KEY = new ChannelKey("Ping", false);

    private long tick = 10;
    private long frame;
    private FreeIds ids = new FreeIds(10, new long[0], List.of());

    private Image image(Object... parts) {
        return new Image(
                0,
                tick,
                0,
                true,
                new ClockReadings(frame, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, TimeSettings.DEFAULT),
                ids,
                only(TableImage.class, parts),
                only(ResourceImage.class, parts),
                only(ChannelImage.class, parts),
                only(SystemImage.class, parts));
    }

    private static <T> List<T> only(Class<T> type, Object[] parts) {
        return Arrays.stream(parts).filter(type::isInstance).map(type::cast).toList();
    }

    private Image reread(Object... parts) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Encoder encoder = new Encoder(Header.SNAPSHOT, out);
        new BlockWriter(encoder).image(image(parts));
        encoder.endBlock();
        return SnapshotFile.read(new ByteArrayInputStream(out.toByteArray()));
    }

    private void assertRefused(String named, Object... parts) {
        assertThatThrownBy(() -> reread(parts)).isInstanceOf(Damaged.class).hasMessageContaining(named);
    }

    private static TableImage rows(long... ids) {
        return new TableImage(ids, List.of());
    }

    private static TableImage row(TableImage.Component... components) {
        return new TableImage(new long[] {FIRST}, List.of(components));
    }

    private static TableImage.Component component(Cells cells, long added) {
        return new TableImage.Component("C", cells, new long[] {added}, null);
    }

    private static ResourceImage value(Form.Kind kind, String type, Object... parts) {
        return new ResourceImage(
                "R", false, Frozen.ofRow(new Form(kind, type), parts), new ResourceSlot.Ticks(0, 0, 0));
    }

    private static SystemImage system(String name, long lastRun, SystemImage.Reader... readers) {
        return new SystemImage(name, 0, false, List.of(new SystemImage.Ticks(0, lastRun)), List.of(readers), List.of());
    }

    @Test
    void idsMustBeInRangeAndHaveSlotsOfTheirOwn() throws IOException {
        assertRefused("no generation", rows(1));
        assertRefused("beyond", rows(FIRST + 10));
        assertRefused("same slot", rows(FIRST), rows(2 * FIRST));
        ids = new FreeIds(FreeIds.MAX_SLOTS, new long[] {FIRST + 1}, List.of(new FreeIds.Run(FIRST + 3, 1 << 28)));
        assertThat(reread(rows(FIRST, FIRST + 2)).ids().runs()).isEqualTo(ids.runs());
        assertRefused("same slot", rows(FIRST + 1));
        assertRefused("same slot", rows(FIRST + 1_000));
        ids = new FreeIds(10, new long[0], List.of(new FreeIds.Run(FIRST, 0)));
        assertRefused("empty");
        ids = new FreeIds(FreeIds.MAX_SLOTS + 1, new long[0], List.of());
        assertRefused("more slots");
    }

    @Test
    void ticksCursorsAndCountersMustBeInRange() {
        assertRefused("component 'C'", row(component(new Cells.Values(new Object[] {1}), 11)));
        assertRefused("resource 'R'", new ResourceImage("R", false, 1, new ResourceSlot.Ticks(0, -1, 0)));
        assertRefused("system 's'", system("s", 11));
        assertRefused("messages 'Ping'", new ChannelImage(KEY, 3, 5, List.of(1)));
        assertRefused("messages 'Ping'", new ChannelImage(KEY, Long.MAX_VALUE, 0, List.of()));
        assertRefused(
                "a reader", new ChannelImage(KEY, 3, 4, List.of(1)), system("s", 0, new SystemImage.Reader(KEY, 5, 0)));
        frame = Long.MAX_VALUE;
        assertRefused("clock");
        tick = Long.MAX_VALUE;
        assertRefused("tick");
    }

    @Test
    void namesMustBeDistinct() {
        TableImage.Component component = new TableImage.Component("C", null, null, null);
        ChannelImage channel = new ChannelImage(KEY, 0, 0, List.of());
        ResourceImage resource = new ResourceImage("R", false, 1, new ResourceSlot.Ticks(0, 0, 0));
        Form.Field field = new Form.Field("x", "int");
        Frozen record = Frozen.of(new Form(Form.Kind.RECORD, "R", List.of(field, field)), new Object[2]);
        assertRefused("'C' twice", row(component, component));
        assertRefused("'Ping' twice", channel, channel);
        assertRefused("'R' twice", resource, resource);
        assertRefused("'x' twice", new ResourceImage("R", false, record, new ResourceSlot.Ticks(0, 0, 0)));
    }

    @Test
    void valuesMustHaveThePartsOfTheirKind() {
        assertRefused("wrong parts", value(Form.Kind.RECORD, "R", 1));
        assertRefused("wrong parts", value(Form.Kind.CONSTANT, "E", 1));
        assertRefused("wrong parts", value(Form.Kind.CODED, "C"));
        assertRefused("wrong parts", value(Form.Kind.ENUM_MAP, "E", 1));
        assertRefused("wrong parts", value(Form.Kind.CONTAINER, "HASH_MAP", 1));
        assertRefused("wrong parts", value(Form.Kind.CONTAINER, "OPTIONAL", 1, 2));
        assertRefused("no known container", value(Form.Kind.CONTAINER, "BAG"));
        assertRefused("no primitive", value(Form.Kind.PRIMITIVES, "void", (Object) new int[0]));
        assertRefused("bare column", row(component(new Cells.Primitives(new int[1]), 0)));
    }

    @Test
    void nestingAndKeysAreBounded() {
        Object chain = 1;
        Object wide = 1;
        Cells cells = new Cells.Primitives(new int[1]);
        Form record = new Form(Form.Kind.RECORD, "R", List.of(new Form.Field("inner", "R")));
        Form array = new Form(Form.Kind.ARRAY, "A");
        for (int level = 0; level <= Frozen.MAX_HEIGHT; level++) {
            chain = Frozen.ofRow(array, new Object[] {chain});
            wide = level < 30 ? Frozen.of(array, new Object[] {wide, wide}) : wide;
            cells = new Cells.Records(record, List.of(cells), level == Frozen.MAX_HEIGHT ? null : new boolean[1]);
        }
        assertRefused("too deep", value(Form.Kind.ARRAY, "A", chain));
        assertRefused("too deep", row(component(cells, 0)));
        assertRefused("too large a key", value(Form.Kind.CONTAINER, "HASH_SET", wide));
    }

    @Test
    void aNameInAMessageIsEscapedAndShortened() {
        SystemImage system = system("\u001b[2J\n" + "x".repeat(9_000), 0);
        assertThatThrownBy(() -> reread(system, system))
                .message()
                .contains("\\u001b", "twice")
                .doesNotContain("\n")
                .hasSizeLessThan(400);
    }

    @Test
    void anImageThatCouldNotBeReadIsNotWritten() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThatThrownBy(() -> SnapshotFile.write(image(rows(1)), out)).hasMessageContaining("Nothing was written");
        assertThat(out.size()).isZero();
    }
}
