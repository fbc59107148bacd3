package dev.heddle.host.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.host.NodeRef;
import dev.heddle.host.memory.MemoryHost;
import dev.heddle.host.memory.MemoryNode;
import dev.heddle.testkit.TestApp;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ExportsTest {
    record Keep(String weapon) {}

    record Door(int level, boolean open) {}

    record Share(double fraction) {}

    private static final Export DOOR = Export.of(new Door(1, false));
    private static final Property WEAPON = Property.named("weapon")
            .withDescription("Starting weapon")
            .withHint(Hint.ENUMERATION)
            .withHintText("Axe,Bow");
    private static final NodeType KEEP = NodeType.of(Export.of(new Keep("Axe")).with(WEAPON))
            .with(DOOR.with(Property.named("level").withDescription("How hard")))
            .with(Export.of(new Share(0))
                    .with(Property.named("percent")
                            .withField("fraction")
                            .withConverter(int.class, 25, percent -> percent / 100.0)));

    @Test
    void requiredComponentsHaveTheSameDefaultsWithNoHost() {
        try (TestApp test = TestApp.start(Exports.withoutHost().with(KEEP))) {
            Entity keep = test.world().spawn(new Keep("Bow"));
            assertThat(test.world().get(keep, Door.class)).isEqualTo(new Door(1, false));
            assertThat(test.world().get(keep, Share.class)).isEqualTo(new Share(0.25));
        }
    }

    @Test
    void anEditorReadsOwnAndRequiredPropertiesAlike() {
        assertThat(KEEP.properties())
                .extracting(
                        PropertyInfo::name,
                        PropertyInfo::type,
                        PropertyInfo::defaultValue,
                        PropertyInfo::description,
                        PropertyInfo::hint,
                        PropertyInfo::hintText)
                .containsExactly(
                        tuple(
                                "weapon",
                                String.class,
                                "Axe",
                                Optional.of("Starting weapon"),
                                Optional.of(Hint.ENUMERATION),
                                Optional.of("Axe,Bow")),
                        tuple("level", Integer.class, 1, Optional.of("How hard"), Optional.empty(), Optional.empty()),
                        tuple("percent", Integer.class, 25, Optional.empty(), Optional.empty(), Optional.empty()));
    }

    @Test
    void whatDoesNotFitTogetherFailsTheBuild() {
        Property level = Property.named("level");
        assertFails("hint text but no hint", NodeType.of(DOOR.with(level.withHintText("1,9"))));
        assertFails("'level' is used twice", NodeType.of(DOOR.with(level).with(level.withField("open"))));
        assertFails(
                "'level' is used twice",
                NodeType.of(DOOR.with(level)).with(Export.of(new Share(0)).with(level.withField("fraction"))));
        assertFails(
                "'levle', which it lacks. Name one of [level, open]", NodeType.of(DOOR.with(Property.named("levle"))));
        assertFails(
                "both for the field 'level'",
                NodeType.of(DOOR.with(level).with(Property.named("tier").withField("level"))));
        assertFails(
                "fails on its default",
                NodeType.of(DOOR.with(level.withConverter(String.class, "many", Integer::valueOf))));
        assertFails("two node types named 'Door'", NodeType.of(DOOR), NodeType.named("Door"));
    }

    private static void assertFails(String message, NodeType... types) {
        App.Builder builder = App.builder().addPlugin(Exports.withoutHost().with(types));
        assertThatIllegalStateException()
                .isThrownBy(builder::build)
                .withMessageContaining("Door")
                .withMessageContaining(message);
    }

    @Test
    void aNumberFitsOnlyAFieldThatCanHoldIt() {
        assertThat(List.of(
                        Values.fit(3.0, Integer.class),
                        Values.fit(3, Float.class),
                        Values.fit(Long.MAX_VALUE, Long.class),
                        Values.fit((byte) 3, Long.class)))
                .containsExactly(3, 3f, Long.MAX_VALUE, 3L);
        Map.<Object, Class<?>>of(
                        2.5,
                        Integer.class,
                        300,
                        Byte.class,
                        1e300,
                        Float.class,
                        Float.NaN,
                        Long.class,
                        "3",
                        Integer.class,
                        "SPEAR",
                        Hint.class)
                .forEach((value, type) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> Values.fit(value, type))
                        .withMessageContaining("does not fit " + type.getSimpleName()));
    }

    @Test
    void itWorksWithoutTheMirror() {
        MemoryHost host = new MemoryHost();
        MemoryNode node = host.newNode("N", "Keep");
        host.setProperty(node, "percent", 50);
        try (TestApp test = TestApp.start(Exports.of(host).with(KEEP))) {
            assertThat(test.world().get(test.world().spawn(NodeRef.to(node)), Share.class))
                    .isEqualTo(new Share(0.5));
        }
    }
}
