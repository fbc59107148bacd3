package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.host.export.Export;
import dev.heddle.host.export.Exports;
import dev.heddle.host.export.NodeType;
import dev.heddle.host.export.Property;
import dev.heddle.host.export.PropertyInfo;
import dev.heddle.host.scene.SceneMirror;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Components that are filled in from nodes' properties. */
public abstract class ExportContract<N> extends Contract<N> {
    record Door(int level, boolean open) {}

    record Range(float min, float max) {}

    record Player() {}

    record Speed(float speed) {}

    record JumpVelocity(float jump) {}

    record Gravity(float gravity) {}

    record Share(double fraction) {}

    record Stats(int health, int mana) {}

    enum Kind {
        AXE,
        BOW
    }

    record Weapon(Kind kind, long rounds) {}

    private static final Export DOOR = Export.of(new Door(1, false)).with(Property.named("level"));
    private static final Export PLAYER = Export.of(new Player());
    private static final Export SPEED = Export.of(new Speed(250)).withAllFields();

    private void export(NodeType... types) {
        start(SceneMirror.of(rig.scene()), Exports.of(rig.properties()).with(types));
    }

    private N authored(String type, Map<String, ?> properties) {
        N node = add(root, "N", type);
        properties.forEach((name, value) -> rig.setProperty(node, name, value));
        return node;
    }

    @Test
    void onlyExportedFieldsAreRead() {
        N untouched = authored("Door", Map.of());
        N changed = authored("Door", Map.of("level", 3, "open", true));
        export(NodeType.of(DOOR));
        assertThat(NodeType.of(DOOR).properties())
                .extracting(PropertyInfo::name)
                .containsExactly("level");
        assertThat(get(untouched, Door.class)).isEqualTo(new Door(1, false));
        assertThat(get(changed, Door.class)).isEqualTo(new Door(3, false));
    }

    @Test
    void fieldsExportUnderTheirOwnNamesAndOthersAreIgnored() {
        N node = authored("Range", Map.of("value0", 5f, "max", 9f));
        NodeType range = NodeType.of(Export.of(new Range(0, 1)).withAllFields());
        export(range);
        assertThat(range.properties()).extracting(PropertyInfo::name).containsExactly("min", "max");
        assertThat(get(node, Range.class)).isEqualTo(new Range(0, 9));
    }

    @Test
    void requiredComponentsExportTheirFieldsToo() {
        N node = authored("Player", Map.of("speed", 300));
        export(NodeType.of(PLAYER)
                .with(SPEED)
                .with(Export.of(new JumpVelocity(-400)).withAllFields())
                .with(Export.of(new Gravity(980)).withAllFields()));
        assertThat(List.of(
                        get(node, Player.class),
                        get(node, Speed.class),
                        get(node, JumpVelocity.class),
                        get(node, Gravity.class)))
                .containsExactly(new Player(), new Speed(300), new JumpVelocity(-400), new Gravity(980));
    }

    @Test
    void aTypeOfTheHostsGivesComponentsToItsSubtypesAndRequiresNothing() {
        N own = add(root, "own", "Pawn");
        N subtype = add(root, "subtype", "Knight", "Pawn");
        rig.setProperty(subtype, "speed", 300);
        export(NodeType.named("Pawn").with(PLAYER).with(SPEED));
        assertThat(List.of(
                        get(own, Player.class),
                        get(own, Speed.class),
                        get(subtype, Player.class),
                        get(subtype, Speed.class)))
                .containsExactly(new Player(), new Speed(250), new Player(), new Speed(300));
        assertThat(world.has(world.spawn(new Player()), Speed.class)).isFalse();
    }

    @Test
    void aConverterTakesAuthoredValuesAndTheDefault() {
        N untouched = authored("Player", Map.of());
        N changed = authored("Player", Map.of("percent", 50));
        export(NodeType.of(PLAYER)
                .with(Export.of(new Share(0))
                        .with(Property.named("percent")
                                .withField("fraction")
                                .withConverter(Integer.class, 25, percent -> percent / 100.0))));
        assertThat(get(changed, Share.class)).isEqualTo(new Share(0.5));
        assertThat(get(untouched, Share.class))
                .isEqualTo(new Share(0.25))
                .isEqualTo(world.get(world.spawn(new Player()), Share.class));
    }

    @Test
    void twoPropertiesFillOneComponent() {
        N node = authored("Mage", Map.of("maxHealth", 100, "maxMana", 50));
        export(NodeType.named("Mage")
                .with(Export.of(new Stats(1, 1))
                        .with(Property.named("maxHealth").withField("health"))
                        .with(Property.named("maxMana").withField("mana"))));
        assertThat(get(node, Stats.class)).isEqualTo(new Stats(100, 50));
    }

    @Test
    void valuesAreCopiedOnce() {
        N node = authored("Door", Map.of("level", 3));
        export(NodeType.of(DOOR));
        rig.setProperty(node, "level", 4);
        frame(1);
        assertThat(get(node, Door.class)).isEqualTo(new Door(3, false));
        world.insert(entityOf(node), new Door(5, true));
        frame(1);
        assertThat(rig.properties().propertyOf(node, "level")).isEqualTo(4);
    }

    @Test
    void namesFitEnumsAndAWrongValueCostsOnlyItself() {
        N node = authored("Weapon", Map.of("kind", "BOW", "rounds", 2.5f));
        export(NodeType.of(Export.of(new Weapon(Kind.AXE, 1)).withAllFields()));
        assertThat(get(node, Weapon.class)).isEqualTo(new Weapon(Kind.BOW, 1));
        assertThat(warnings.messages())
                .singleElement()
                .asString()
                .contains(rig.scene().pathOf(node), "'rounds'", "2.5");
    }
}
