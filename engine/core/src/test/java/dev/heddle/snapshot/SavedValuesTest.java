package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.SnapshotRules;
import dev.heddle.World;
import dev.heddle.app.App;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Samples;
import dev.heddle.support.Samples.Box;
import dev.heddle.support.Samples.Colour;
import dev.heddle.support.Samples.Pair;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SavedValuesTest {
    private static final class Purse {
        final List<String> coins = new ArrayList<>();
    }

    private record SavedPurse(List<String> coins) {}

    private record Owner(String name, Purse purse) {}

    private record Strict(Purse purse) {
        Strict {
            requireNonNull(purse);
        }
    }

    private record Doubling(int value) {
        Doubling {
            value *= 2;
        }
    }

    private record Clamped(int value, List<String> copy) {
        Clamped {
            value = Math.min(value, 10);
            copy = List.copyOf(copy);
        }

        @Override
        public int value() {
            return value + 1;
        }
    }

    private record Sorting(List<Integer> numbers) {
        Sorting {
            Collections.sort(numbers);
        }
    }

    private App app;

    @AfterEach
    void close() {
        app.close();
    }

    private World world(Consumer<SnapshotRules> rules) {
        app = App.builder().snapshotRules(Samples::declare).snapshotRules(rules).build();
        return app.world();
    }

    private <T> T restored(Object component, Class<T> type) {
        Entity entity = app.world().spawn(component);
        Snapshot.take(app).restoreInto(app);
        T value = app.world().get(entity, type);
        app.world().despawn(entity);
        return value;
    }

    private Object restored(Object value) {
        return restored(new Box(value), Box.class).value();
    }

    private void assertRefused(Object component, String... named) {
        Entity entity = app.world().spawn(component);
        assertIllegalState(() -> Snapshot.take(app), named);
        app.world().despawn(entity);
    }

    private static void addPurseCodec(SnapshotRules rules) {
        rules.addCodec(Purse.class, SavedPurse.class, purse -> new SavedPurse(purse.coins), saved -> {
            Purse purse = new Purse();
            purse.coins.addAll(saved.coins());
            return purse;
        });
    }

    @Test
    void theUsualValuesComeBackEqualAndOfTheirOwnClass() {
        world(rules -> {});
        for (Object value : Samples.values()) {
            Object back = restored(value);
            assertThat(back).hasSameClassAs(value);
            assertThat(Checksums.ofValue(back)).as("%s", value).isEqualTo(Checksums.ofValue(value));
        }
    }

    @Test
    void unmodifiableContainersStayEqualAndUnmodifiable() {
        world(rules -> {});
        for (Object value : Samples.unmodifiable()) {
            Object back = restored(restored(value));
            assertThat(back).isEqualTo(value);
            assertThatThrownBy(() -> (back instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) back).clear())
                    .isInstanceOf(UnsupportedOperationException.class);
        }
    }

    @Test
    void containersKeepTheirHabits() {
        world(rules -> {});
        Map<String, Integer> byAccess = new LinkedHashMap<>(4, 0.75f, true);
        List.of("a", "b").forEach(key -> byAccess.put(key, 1));
        Map<?, ?> back = (Map<?, ?>) restored(byAccess);

        assertThat(back.get("a")).isEqualTo(1);
        assertThat(List.<Object>copyOf(back.keySet())).containsExactly("b", "a");
        assertThat(restored(new EnumMap<Colour, String>(Colour.class)))
                .asInstanceOf(InstanceOfAssertFactories.MAP)
                .satisfies(map -> assertThat(map.put(Colour.RED, "")).isNull());
    }

    @Test
    void aSnapshotSharesNothingMutableWithAnyWorld() {
        World world = world(SavedValuesTest::addPurseCodec);
        Purse purse = new Purse();
        int[] numbers = {1};
        Entity entity = world.spawn(purse, new Box(numbers));
        Snapshot snapshot = Snapshot.take(app);
        for (int round = 0; round < 2; round++) {
            world.get(entity, Purse.class).coins.add("later");
            ((int[]) world.get(entity, Box.class).value())[0]++;
            snapshot.restoreInto(app);

            assertThat(world.get(entity, Purse.class).coins).isEmpty();
            assertThat((int[]) world.get(entity, Box.class).value()).containsExactly(1);
        }
    }

    @Test
    void whatWasSharedIsSharedAgainAndWhatWasMerelyEqualIsNot() {
        World world = world(SavedValuesTest::addPurseCodec);
        Purse common = new Purse();
        Entity first = world.spawn(new Owner("first", common));
        Entity second = world.spawn(common);
        Entity third = world.spawn(new Purse());
        world.insertResource(new Box(List.of(common)));

        Snapshot.take(app).restoreInto(app);

        assertThat(world.get(first, Owner.class).purse())
                .isNotSameAs(common)
                .isSameAs(world.get(second, Purse.class))
                .isSameAs(((List<?>) world.resource(Box.class).value()).get(0))
                .isNotSameAs(world.get(third, Purse.class));
    }

    @Test
    void aTypeWithNoCodecIsNamedWithItsPlaceAndTheFix() {
        World world = world(rules -> {});

        assertRefused(new Purse(), Purse.class.getName(), "the component Purse", "addCodec", "declareTransient");
        assertRefused(new Owner("a", new Purse()), Purse.class.getName(), "in Owner.purse, of the component Owner");
        assertRefused(new Box(List.of(new Random(1))), "java.util.Random", "Box.value", "system.random()");
        assertRefused(new Box(new TreeSet<String>(Comparator.comparing(String::length))), "TreeSet has a comparator");
        world.insertResource(new Purse());
        assertIllegalState(() -> Snapshot.take(app), "the resource Purse");
    }

    @Test
    void cyclesAndEndlessChainsAreRefusedAndSharedTreesAreNotExpanded() {
        world(rules -> {});
        List<Object> cycle = new ArrayList<>();
        cycle.add(new Pair<>(1, cycle));
        Object chain = "end";
        for (int link = 0; link < 100_000; link++) {
            chain = new Box(chain);
        }
        Object tree = "leaf";
        for (int level = 0; level < 100; level++) {
            tree = new Pair<>(tree, tree);
        }

        assertRefused(new Box(cycle), "holds itself");
        assertRefused(chain, "nested over 200 deep");
        assertThat((Pair<?, ?>) restored(tree)).matches(pair -> pair.left() == pair.right());
    }

    @Test
    void aTransientFieldIsNullAfterwardsUnlessItsRecordWouldRefuseThat() {
        world(rules -> rules.declareTransient(Purse.class));

        assertThat(restored(new Owner("a", new Purse()), Owner.class)).isEqualTo(new Owner("a", null));
        assertThat(restored(List.of(1, new Purse(), 2))).isEqualTo(List.of(1, 2));
        assertThat(restored(Map.of(1, new Purse(), 2, 3))).isEqualTo(Map.of(2, 3));
        assertRefused(new Strict(new Purse()), "constructor of " + Strict.class.getName(), "NullPointerException");
    }

    @Test
    void aConstructorMayNormaliseButNotKeepChanging() {
        world(rules -> {});

        assertThat(restored(new Clamped(4, List.of("a")), Clamped.class).value())
                .isEqualTo(5);
        assertRefused(new Doubling(1), "alters Doubling.value", "codec");
    }

    @Test
    void aCodecThatFailsOnLoadingLeavesTheAppUnchanged() {
        World world = world(rules -> rules.addCodec(Purse.class, String.class, purse -> "purse", saved -> {
            throw new IllegalStateException("planted");
        }));
        world.spawn(new Health(1));
        world.insertResource(new Purse());
        Snapshot snapshot = Snapshot.take(app);
        world.spawn(new Health(2));
        app.update();
        List<Snapshot.Part> before = Snapshot.checksumParts(world);

        assertIllegalArgument(
                () -> snapshot.restoreInto(app),
                "unchanged",
                "the resource Purse",
                "codec of " + Purse.class.getName(),
                "planted");
        assertThat(Snapshot.checksumParts(world)).isEqualTo(before);
        assertThat(world.resource(Time.class).frame()).isEqualTo(1);
    }

    @Test
    void rulesThatCannotWorkAreRefused() {
        List<SnapshotRules> leaked = new ArrayList<>();
        world(rules -> {
            leaked.add(rules);
            addPurseCodec(rules);
            rules.addFormerName(Purse.class, "Wallet");
            assertIllegalArgument(() -> addPurseCodec(rules), "Purse has a codec already");
            assertIllegalArgument(
                    () -> rules.addCodec(Owner.class, Owner.class, owner -> owner, owner -> owner),
                    "Owner cannot be saved as Owner");
            assertIllegalArgument(() -> rules.declareTransient(String.class), "too general");
            assertIllegalArgument(() -> rules.addFormerName(Owner.class, "Wallet"), "'Wallet'", "both");
        });

        assertIllegalState(() -> leaked.get(0).declare(Owner.class), "has been built");
    }

    @Test
    void aHashTableKeepsItsOrderNowAndAsItGrows() {
        world(rules -> {});
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            Set<Object> keys = new HashSet<>();
            Map<Object, Object> map = round % 2 == 0 ? new HashMap<>() : new ConcurrentHashMap<>();
            random.ints(random.nextInt(300), 0, 100_000).forEach(key -> map.put(key, keys.add(key)));
            int kept = random.nextInt(1, 100);
            Stream.of(keys, map.keySet()).forEach(set -> set.removeIf(key -> (int) key % kept != 0));
            @SuppressWarnings("unchecked")
            Pair<Set<Object>, Map<Object, Object>> back =
                    (Pair<Set<Object>, Map<Object, Object>>) restored(restored(new Pair<>(keys, map)));

            random.ints(20, 0, 100_000).forEach(key -> {
                Stream.of(keys, back.left()).forEach(set -> set.add(key));
                Stream.of(map, back.right()).forEach(each -> each.put(key, true));
            });
            assertThat(back.left()).containsExactlyElementsOf(keys);
            assertThat(back.right().keySet()).containsExactlyElementsOf(map.keySet());
        }
    }

    @Test
    void takingNeverLetsAConstructorTouchTheLiveWorld() {
        world(rules -> {});
        Sorting sorting = new Sorting(new ArrayList<>(List.of(2)));
        sorting.numbers().add(1);

        assertRefused(sorting, "alters Sorting.numbers");
        assertThat(sorting.numbers()).containsExactly(2, 1);
    }

    @Test
    void keysThatDifferOnlyInATransientFieldAreRefusedWhenTaken() {
        world(rules -> rules.declareTransient(Purse.class));

        Set<Owner> twins =
                Stream.generate(() -> new Owner("a", new Purse())).limit(2).collect(Collectors.toSet());

        assertRefused(new Box(twins), "are now equal");
    }
}
