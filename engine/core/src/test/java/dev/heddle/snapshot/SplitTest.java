package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.SavedFields;
import dev.heddle.SnapshotRules;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.state.DespawnOnExit;
import dev.heddle.support.Apps;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SplitTest {
    private record Ship(int hull, String name) {}

    private record Hull(int points) {}

    private record Title(String title) {}

    private record Afloat() {}

    private record Cargo(int tons) {}

    private enum Weather {
        FAIR
    }

    private enum Phase {
        PLAY
    }

    private static final String SHIP = Ship.class.getName();

    private final Apps apps = new Apps(1);
    private final App old = app(rules -> {});

    @AfterEach
    void close() {
        apps.close();
    }

    private App app(Consumer<SnapshotRules> rules) {
        return apps.build(
                builder -> builder.snapshotRules(rules.andThen(all -> all.declare(Cargo.class, Afloat.class))));
    }

    private static List<?> hullAndTitle(SavedFields fields) {
        int hull = fields.get("hull", int.class);
        Title title = new Title(fields.get("name", String.class));
        return hull < 0 ? List.of() : hull == 0 ? List.of(title) : List.of(new Hull(hull), title);
    }

    private static List<Entity> inOrder(App app) {
        return Snapshot.checksumParts(app.world()).stream()
                .filter(part -> part.type() == Entity.class)
                .map(Snapshot.Part::entity)
                .toList();
    }

    @Test
    void rowsOfAClassThatIsGoneSplitEachInTheirOwnWayAndKeepTheirOrder() throws IOException {
        Entity plain = old.world().spawn(new Cargo(9), new Afloat());
        List<Entity> ships = new ArrayList<>();
        for (int hull : new int[] {5, 0, -1, 7, 0}) {
            ships.add(old.world().spawn(new Ship(hull, "s" + ships.size()), new Cargo(ships.size()), new Afloat()));
        }
        old.world().despawn(old.world().spawn(new Ship(1, "sunk")));
        for (Snapshot snapshot : List.of(Snapshot.take(old), SnapshotBytes.read(SnapshotBytes.of(old)))) {
            App next = app(rules -> rules.addSplit(SHIP, SplitTest::hullAndTitle));

            assertThat(snapshot.restoreInto(next)).isEmpty();

            assertThat(inOrder(next))
                    .containsExactly(plain, ships.get(2), ships.get(0), ships.get(3), ships.get(1), ships.get(4));
            assertThat(ships)
                    .extracting(ship -> next.world().get(ship, Cargo.class).tons())
                    .containsExactly(0, 1, 2, 3, 4);
            assertThat(ships)
                    .allMatch(ship -> next.world().has(ship, Afloat.class)
                            && !next.world().has(ship, Ship.class));
            assertThat(next.world().get(ships.get(3), Hull.class)).isEqualTo(new Hull(7));
            assertThat(next.world().get(ships.get(4), Title.class)).isEqualTo(new Title("s4"));
            assertThat(next.world().has(ships.get(4), Hull.class)).isFalse();
            assertThat(next.world().has(ships.get(2), Title.class)).isFalse();
        }
    }

    @Test
    void aComponentThatIsKeptGoesOnThroughLaterSplitsAndItsMigration() throws IOException {
        Entity ship = old.world().spawn(new Ship(5, "Kestrel"));
        App next = app(rules -> rules.addFormerName(Title.class, SHIP)
                .addMigration(Title.class, fields -> fields.rename("name", "title"))
                .addSplit(SHIP, fields -> List.of(new Hull(fields.get("hull", int.class)), fields.remove("hull")))
                .addSplit(SHIP, fields -> fields.has("hull") ? List.of() : List.of(fields, new Afloat())));

        assertThat(SnapshotBytes.carry(old, next)).isEmpty();

        assertThat(next.world().get(ship, Title.class)).isEqualTo(new Title("Kestrel"));
        assertThat(next.world().get(ship, Hull.class)).isEqualTo(new Hull(5));
        assertThat(next.world().has(ship, Afloat.class)).isTrue();
    }

    @Test
    void aSplitThatKeepsEveryRowChangesNothing() throws IOException {
        App app = app(rules -> rules.declare(Ship.class).addSplit(SHIP, List::of));
        app.world().despawn(app.world().spawn(new Ship(1, "a"), new Afloat()));
        app.world().spawn(new Ship(2, "b"));
        byte[] before = SnapshotBytes.of(app);

        SnapshotBytes.read(before).restoreInto(app);

        assertThat(SnapshotBytes.of(app)).isEqualTo(before);
    }

    @Test
    void newComponentsTakeOverTheChangeTicks() throws IOException {
        List<Entity> seen = new ArrayList<>();
        Function<Class<?>, App> watching = type ->
                apps.build(builder -> builder.snapshotRules(rules -> rules.addSplit(SHIP, SplitTest::hullAndTitle))
                        .addSystem(Stage.UPDATE, "watch", system -> {
                            Query changed = system.query().changed(type);
                            return () -> changed.forEach(row -> seen.add(row.entity()));
                        }));
        App from = watching.apply(Ship.class);
        from.world().spawn(new Ship(1, "calm"));
        from.world().spawn(new Ship(0, "wreck"));
        Entity hit = from.world().spawn(new Ship(2, "hit"));
        from.update();
        from.world().insert(hit, new Ship(1, "hit"));
        App to = watching.apply(Hull.class);
        SnapshotBytes.carry(from, to);
        seen.clear();

        to.update();

        assertThat(seen).containsExactly(hit);
    }

    @Test
    void aSplitCanRemoveAComponentThatHeldADiscardedValue() throws IOException {
        Entity freed = old.world().spawn(new DespawnOnExit(Weather.FAIR));
        Entity tied = old.world().spawn(new DespawnOnExit(Phase.PLAY));
        App next = app(rules -> rules.declare(DespawnOnExit.class, Phase.class)
                .discard(Weather.class.getName())
                .addSplit(
                        DespawnOnExit.class.getName(),
                        fields -> fields.has("state", Enum.class) ? List.of(fields) : List.of()));

        SnapshotBytes.carry(old, next);

        assertThat(next.world().isAlive(freed)).isTrue();
        assertThat(next.world().has(freed, DespawnOnExit.class)).isFalse();
        assertThat(next.world().get(tied, DespawnOnExit.class).state()).isEqualTo(Phase.PLAY);
    }

    @Test
    void aSplitThatGoesWrongIsNamedAndLeavesTheAppUnchanged() {
        Entity ship = old.world().spawn(new Ship(1, "a"), new Cargo(1));

        assertRefused(fields -> List.of(fields.get("keel", int.class)), "split of " + SHIP, "'keel'", ship.toString());
        assertRefused(fields -> null, "split of " + SHIP, "returned null");
        assertRefused(fields -> List.of(new Hull(1), new Hull(2)), "two of " + Hull.class.getName());
        assertRefused(fields -> List.of(new Cargo(2)), "would both become " + Cargo.class.getName(), "split");
        assertRefused(List::of, "does not declare the type " + SHIP);
    }

    private void assertRefused(Function<SavedFields, List<?>> split, String... named) {
        App next = app(rules -> rules.addSplit(SHIP, split));
        assertIllegalArgument(() -> SnapshotBytes.carry(old, next), named);
        assertThat(next.world().entityCount()).isZero();
    }
}
