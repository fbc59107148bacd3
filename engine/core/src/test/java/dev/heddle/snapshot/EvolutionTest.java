package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Entity;
import dev.heddle.Local;
import dev.heddle.MessageReader;
import dev.heddle.MessageWriter;
import dev.heddle.SavedFields;
import dev.heddle.SnapshotRules;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.internal.persist.format.Payloads;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Samples.Box;
import dev.heddle.support.Samples.Pair;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A former name lets one class play the later version of another. */
class EvolutionTest {
    private static final AtomicBoolean TRAP_INITIALISED = new AtomicBoolean();

    private record Ship(int hull, String name) {}

    private record Grown(String name, int hull, long cargo, List<String> workers) {}

    private record Shrunk(int hull) {}

    private record Renamed(int armour, String name) {}

    private record Retyped(double hull, String name) {}

    private record Checked(int hull, String name) {
        Checked {
            if (hull < 10) {
                throw new IllegalArgumentException("too frail");
            }
        }
    }

    private record Fleet(Ship flagship) {}

    private record NewFleet(Shrunk flagship) {}

    private record Ints(List<Integer> values) {}

    private record Longs(List<Long> values) {}

    private record IntPair(Pair<String, List<Integer>> values) {}

    private record LongPair(Pair<String, List<Long>> values) {}

    private record Twice(List<Integer> first, List<Integer> second) {}

    private record HalfRetyped(List<Integer> first, List<Long> second) {}

    private enum Flag {
        RED
    }

    private enum Tier {
        SILVER,
        GOLD
    }

    private record Hold(List<Object> cargo, Map<String, Flag> flags, Flag flag) {}

    private enum Banner {
        CRIMSON
    }

    private record Trap(int hull, String name) {
        static {
            TRAP_INITIALISED.set(true);
        }
    }

    private final Apps apps = new Apps(1);
    private List<String> differences;

    @AfterEach
    void close() {
        apps.close();
    }

    private App app(Consumer<SnapshotRules> rules) {
        return apps.build(builder -> builder.snapshotRules(rules));
    }

    private static Consumer<SnapshotRules> became(Class<?> old, Class<?> present) {
        return rules -> rules.addFormerName(present, old.getName());
    }

    private <T> T load(Object old, Class<T> present, Consumer<SnapshotRules> rules) throws IOException {
        App from = app(none -> {});
        Entity entity = from.world().spawn(old);
        App to = app(became(old.getClass(), present).andThen(rules));
        differences = SnapshotBytes.carry(from, to);
        return to.world().get(entity, present);
    }

    private <T> T load(Object old, Class<T> present) throws IOException {
        return load(old, present, none -> {});
    }

    @Test
    void anAddedFieldTakesADefaultAndOrderDoesNotMatter() throws IOException {
        assertThat(load(new Ship(3, "a"), Grown.class)).isEqualTo(new Grown("a", 3, 0, List.of()));
        assertThat(differences).hasSize(2).anyMatch(line -> line.contains("'cargo'") && line.contains("default 0"));
    }

    @Test
    void aRemovedFieldIsReported() throws IOException {
        assertThat(load(new Ship(3, "a"), Shrunk.class)).isEqualTo(new Shrunk(3));
        assertThat(differences).singleElement().asString().contains("'name'", "dropped");
    }

    @Test
    void renamedAndRetypedFieldsGoThroughAMigration() throws IOException {
        assertThat(load(
                        new Ship(3, "a"),
                        Renamed.class,
                        rules -> rules.addMigration(Renamed.class, fields -> fields.rename("hull", "armour"))))
                .isEqualTo(new Renamed(3, "a"));
        assertThat(differences).isEmpty();
        assertThat(load(
                        new Ship(3, "a"),
                        Retyped.class,
                        rules -> rules.addMigration(
                                Retyped.class, fields -> fields.set("hull", fields.get("hull", int.class) / 2.0))))
                .isEqualTo(new Retyped(1.5, "a"));
        assertThat(differences).isEmpty();
    }

    @Test
    void aRetypedFieldWithNoMigrationIsRefusedAndNamed() {
        assertIllegalArgument(() -> load(new Ship(3, "a"), Retyped.class), "Retyped.hull", "double", "addMigration");
    }

    @Test
    void aNestedRecordEvolvesAndMayBeNull() throws IOException {
        assertThat(load(new Fleet(new Ship(3, "a")), NewFleet.class, became(Ship.class, Shrunk.class)))
                .isEqualTo(new NewFleet(new Shrunk(3)));
        assertThat(load(new Fleet(null), NewFleet.class, became(Ship.class, Shrunk.class)))
                .isEqualTo(new NewFleet(null));
    }

    @Test
    void elementsOfAnotherTypeNeedAMigrationThatConvertsThem() throws IOException {
        Ints old = new Ints(List.of(1, 2));
        assertIllegalArgument(() -> load(old, Longs.class), "Longs.values", "Long", "addMigration");
        assertIllegalArgument(
                () -> load(
                        old,
                        Longs.class,
                        rules -> rules.addMigration(
                                Longs.class, fields -> fields.set("values", fields.get("values", List.class)))),
                "Longs.values");
        Consumer<SavedFields> widen = fields -> {
            List<?> values = fields.get("values", List.class);
            fields.set(
                    "values",
                    values.stream().map(value -> (long) (Integer) value).toList());
        };
        assertThat(load(old, Longs.class, rules -> rules.addMigration(Longs.class, widen)))
                .isEqualTo(new Longs(List.of(1L, 2L)));
    }

    @Test
    void aChangedTypeArgumentIsRefusedInAGenericRecordAndInASharedList() {
        List<Integer> list = List.of(1);
        assertIllegalArgument(() -> load(new IntPair(new Pair<>("a", list)), LongPair.class), "LongPair.values");
        assertIllegalArgument(() -> load(new Twice(list, list), HalfRetyped.class), "HalfRetyped.second");
    }

    @Test
    void aRenamedConstantNeedsItsFormerName() throws IOException {
        assertIllegalArgument(() -> load(Flag.RED, Banner.class), "no constant RED", "addFormerName");
        assertThat(load(Flag.RED, Banner.class, rules -> rules.addFormerName(Banner.CRIMSON, "RED")))
                .isEqualTo(Banner.CRIMSON);
    }

    @Test
    void aNewCheckInAConstructorRefusesOldValuesAtOnce() throws IOException {
        assertIllegalArgument(() -> load(new Ship(3, "a"), Checked.class), "Checked", "too frail");
        assertThat(load(new Ship(30, "a"), Checked.class)).isEqualTo(new Checked(30, "a"));
    }

    @Test
    void aDiscardedTypeGoesAndItsEntitiesStay() throws IOException {
        App from = app(none -> {});
        Entity plain = from.world().spawn(new Health(1));
        Entity ship = from.world().spawn(new Health(2), new Ship(3, "a"));
        from.world().insertResource(new Ship(4, "b"));
        App to = app(rules -> rules.declare(Health.class).discard(Ship.class.getName()));
        assertThat(SnapshotBytes.carry(from, to)).isEmpty();
        assertThat(to.world().get(plain, Health.class)).isEqualTo(new Health(1));
        assertThat(to.world().get(ship, Health.class)).isEqualTo(new Health(2));
        assertThat(to.world().has(ship, Ship.class)).isFalse();
        assertThat(to.world().findResource(Ship.class)).isEmpty();
    }

    @Test
    void resourcesMessagesAndLocalStateEvolveToo() throws IOException {
        App from = apps.build(builder -> builder.addResource(new Ship(1, "resource"))
                .addSystem(Stage.UPDATE, "sail", system -> {
                    Local<Ship> own = system.local("own", Ship.class, () -> new Ship(0, ""));
                    MessageWriter<Ship> launches = system.writeMessages(Ship.class);
                    return () -> {
                        own.set(new Ship(2, "local"));
                        launches.write(new Ship(3, "message"));
                    };
                }));
        from.update();
        List<Shrunk> seen = new ArrayList<>();
        App to = apps.build(builder -> builder.snapshotRules(became(Ship.class, Shrunk.class))
                .addSystem(Stage.UPDATE, "sail", system -> {
                    Local<Shrunk> own = system.local("own", Shrunk.class, () -> new Shrunk(0));
                    MessageReader<Shrunk> launches = system.readMessages(Shrunk.class);
                    return () -> {
                        seen.add(own.get());
                        launches.forEach(seen::add);
                    };
                }));
        assertThat(SnapshotBytes.carry(from, to)).singleElement().asString().contains("'name'");
        to.update();
        assertThat(to.world().resource(Shrunk.class)).isEqualTo(new Shrunk(1));
        assertThat(seen).containsExactly(new Shrunk(2), new Shrunk(3));
    }

    @Test
    void twoSavedResourcesNeverSilentlyBecomeOne() throws IOException {
        App from = app(none -> {});
        from.world().insertResource(new Ship(1, "a"));
        from.world().insertResource(new Shrunk(2));
        App to = app(became(Ship.class, Shrunk.class));
        assertIllegalArgument(() -> SnapshotBytes.carry(from, to), "two saved resources", "Shrunk");
        from.world().removeResource(Shrunk.class);
        SnapshotBytes.carry(from, to);
        assertThat(to.world().resource(Shrunk.class)).isEqualTo(new Shrunk(1));
    }

    @Test
    void anUndeclaredTypeIsRefusedWithoutBeingInitialisedAndTheAppIsUnchanged() throws IOException {
        App from = app(none -> {});
        from.world().spawn(new Box(new Ship(1, "a")));
        byte[] payload = Payloads.of(SnapshotBytes.of(from)).get(0);
        byte[] forged = new String(payload, StandardCharsets.ISO_8859_1)
                .replace("$Ship", "$Trap")
                .getBytes(StandardCharsets.ISO_8859_1);
        Snapshot snapshot = SnapshotBytes.read(Payloads.snapshot(forged));
        App to = app(rules -> rules.declare(Box.class));
        to.world().spawn(new Box(7));
        byte[] before = SnapshotBytes.of(to);

        assertIllegalArgument(() -> snapshot.restoreInto(to), "does not declare", Trap.class.getName());
        assertThat(TRAP_INITIALISED).isFalse();
        assertThat(SnapshotBytes.of(to)).isEqualTo(before);

        snapshot.restoreInto(app(rules -> rules.declare(Box.class, Trap.class)));
        assertThat(TRAP_INITIALISED).isTrue();
    }

    @Test
    void aFormerNameThatIsStillInUseIsRefused() {
        assertIllegalArgument(
                () -> app(rules -> rules.addFormerName(Tier.GOLD, "SILVER")), "SILVER", "still a constant");
        for (Object component : List.of(new Ship(3, "a"), new Fleet(new Ship(3, "a")), new Shrunk(1))) {
            App app = app(became(Ship.class, Renamed.class).andThen(became(Shrunk.class, Retyped.class)));
            app.world().spawn(component);
            assertThatIllegalStateException()
                    .isThrownBy(() -> Snapshot.take(app))
                    .withMessageContaining("former name");
        }
    }

    @Test
    void whatHasBecomeTransientIsLeftOutOfCollections() throws IOException {
        Hold saved = new Hold(Arrays.asList("a", new Shrunk(1), null, Flag.RED), Map.of("k", Flag.RED), Flag.RED);
        assertThat(load(saved, Hold.class, rules -> rules.declareTransient(Shrunk.class, Flag.class)))
                .isEqualTo(new Hold(Arrays.asList("a", null), Map.of(), null));
    }

    @Test
    void aResourceThatIsNewToTheBuilderStaysUnlessTheSavedAppRemovedIt() throws IOException {
        App from = apps.build(builder -> builder.addResource(new Shrunk(1))
                .addSystem(Stage.UPDATE, "look", system -> system.readResource(Ship.class)::find));
        from.world().removeResource(Shrunk.class);
        App to = apps.build(builder -> builder.addResource(new Shrunk(1))
                .addResource(new Ship(2, "new"))
                .addSystem(Stage.UPDATE, "look", system -> () -> {}));

        assertThat(SnapshotBytes.carry(from, to)).isEmpty();

        assertThat(to.world().findResource(Ship.class)).hasValue(new Ship(2, "new"));
        assertThat(to.world().findResource(Shrunk.class)).isEmpty();
    }
}
