package dev.heddle.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.hierarchy.Hierarchy;
import dev.heddle.internal.format.VersionOne.Body;
import dev.heddle.internal.format.VersionOne.Phase;
import dev.heddle.internal.persist.format.LogReader;
import dev.heddle.internal.persist.image.LogBlock;
import dev.heddle.snapshot.Checksums;
import dev.heddle.snapshot.Snapshot;
import dev.heddle.time.Time;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Files that version 1 wrote, which every later version must load. */
class VersionOneTest {
    private static final Entity PARENT = Entity.fromBits(0x1_0000_0000L);
    private static final Entity CHILD = Entity.fromBits(0x1_0000_0001L);

    private final App app = VersionOne.empty();
    private final World world = app.world();

    @AfterEach
    void close() {
        app.close();
    }

    private void restore() throws IOException {
        try (InputStream in = VersionOneTest.class.getResourceAsStream("version1.snapshot")) {
            assertThat(Snapshot.readFrom(in).restoreInto(app)).isEmpty();
        }
    }

    @Test
    void entitiesIdsAndClocksLoad() throws IOException {
        restore();
        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(world.get(PARENT, Body.class))
                .isEqualTo(new Body(false, (byte) 0, (short) 0, 'a', 0, 0, null, null, "changed"));
        assertThat(world.get(CHILD, Body.class))
                .isEqualTo(new Body(
                        true,
                        (byte) -1,
                        (short) -2,
                        'é',
                        -3,
                        Long.MIN_VALUE,
                        new VersionOne.Point(-0.0f, 0.1),
                        PARENT,
                        "child"));
        assertThat(world.has(PARENT, VersionOne.Marker.class)).isTrue();
        assertThat(world.get(PARENT, Phase.class)).isEqualTo(Phase.PLAY);
        assertThat(Hierarchy.childrenOf(world, PARENT)).containsExactly(CHILD);
        assertThat(List.of(world.spawn(), world.spawn(), world.spawn()))
                .hasToString("[Entity(3v2), Entity(2v2), Entity(4v1)]");
        Time time = world.resource(Time.class);
        assertThat(List.of(time.frame(), time.steps())).containsExactly(2L, 2L);
        assertThat(time.leftOver()).isEqualTo(Duration.ofMillis(5));
    }

    @Test
    void systemsMessagesAndStatesGoOn() throws IOException {
        restore();
        assertThat(world.resource(Phase.class)).isEqualTo(Phase.PLAY);
        app.advance(Duration.ZERO);
        assertThat(world.resource(Phase.class)).isEqualTo(Phase.LOBBY);
        assertThat(world.isAlive(CHILD)).isFalse();
        assertThat(world.resource(VersionOne.Seen.class).lines())
                .containsExactly("run 3, added 0, changed 1", "note 2", "removed gone", "removed child");
    }

    @Test
    void everyKindOfValueLoads() throws IOException {
        restore();
        List<Object> loaded = world.resource(VersionOne.Holder.class).values();
        assertThat(loaded).zipSatisfy(VersionOne.values(), (value, literal) -> {
            assertThat(describe(value)).isEqualTo(describe(literal));
            if (literal != null) {
                assertThat(Checksums.ofValue(value)).as(describe(literal)).isEqualTo(Checksums.ofValue(literal));
            }
        });
        assertThat(loaded.get(0)).isSameAs(loaded.get(1));
    }

    private static String describe(Object value) {
        return Arrays.deepToString(new Object[] {value});
    }

    @Test
    void aLogLoads() throws IOException {
        try (InputStream in = VersionOneTest.class.getResourceAsStream("version1.log.bin")) {
            LogReader reader = new LogReader(in);
            assertThat(((LogBlock.State) reader.next()).image().seed()).isEqualTo(11);
            assertThat(reader.next())
                    .isEqualTo(new LogBlock.Frame(List.of(new LogBlock.Input("kind", List.of(-1L), List.of("a", 2)))));
            assertThat(reader.next()).isNull();
            assertThat(reader.wasCutShort()).isFalse();
        }
    }
}
