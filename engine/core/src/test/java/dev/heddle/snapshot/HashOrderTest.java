package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Samples;
import dev.heddle.support.Samples.Box;
import dev.heddle.support.Samples.Colour;
import dev.heddle.support.Samples.Pair;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HashOrderTest {
    private record Job(int urgency, int id) implements Comparable<Job> {
        @Override
        public int compareTo(Job other) {
            return Integer.compare(urgency, other.urgency);
        }
    }

    private record Timed(AtomicInteger due) implements Comparable<Timed> {
        @Override
        public int compareTo(Timed other) {
            return Integer.compare(due.get(), other.due.get());
        }
    }

    private record Salted(Set<String> names) {
        Salted {
            names = Set.copyOf(names);
        }
    }

    private record Copied(Set<Integer> numbers) {
        Copied {
            numbers = new HashSet<>(numbers);
        }
    }

    private record Wrapped(Set<Colour> colours) {
        Wrapped {
            colours = Collections.unmodifiableSet(new HashSet<>(colours));
        }
    }

    private record Linked(Set<String> names) {
        Linked {
            names = Collections.unmodifiableSet(new LinkedHashSet<>(names));
        }
    }

    private record Named(Colour colour) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Named named && named.colour == colour;
        }

        @Override
        public int hashCode() {
            return colour.name().hashCode();
        }
    }

    private final Apps apps = new Apps(1);
    private App app = newApp();

    @AfterEach
    void close() {
        apps.close();
    }

    private App newApp() {
        return apps.build(builder -> builder.snapshotRules(Samples::declare)
                .snapshotRules(rules ->
                        rules.declare(Job.class, Timed.class, Salted.class, Copied.class, Linked.class, Named.class)));
    }

    @SuppressWarnings("unchecked")
    private <T> T restored(T value) throws IOException {
        app.world().insertResource(new Box(value));
        SnapshotBytes.carry(app, app);
        return (T) app.world().resource(Box.class).value();
    }

    /** Saves a value several times in a new app. */
    private List<String> warningsOf(Object value) {
        int before = apps.warnings().size();
        app = newApp();
        app.world().spawn(new Box(value));
        IntStream.range(0, 3).forEach(frame -> Snapshot.take(app));
        return apps.warnings().stream().skip(before).toList();
    }

    private void assertWarns(Object value, String... named) {
        assertThat(warningsOf(value)).singleElement().asString().contains(named);
    }

    @Test
    void aMapThatMergeHasLeftOverItsLimitKeepsItsOrder() throws IOException {
        Map<Integer, Integer> counts = new HashMap<>();
        IntStream.range(0, 13).forEach(index -> counts.merge(index * 7, 1, Integer::sum));

        assertThat(restored(counts)).containsExactlyEntriesOf(counts);
    }

    private static void change(Map<Object, Object> map, SplittableRandom random) {
        Object key = random.nextInt(4) == 0 ? new Job(1, random.nextInt(500)) : (Object) random.nextInt(500);
        switch (random.nextInt(9)) {
            case 0 -> map.put(key, map instanceof HashMap<?, ?> ? null : 0);
            case 1, 2, 3 -> map.merge(key, 1, (old, one) -> old);
            case 4 -> map.computeIfAbsent(key, unused -> 2);
            case 5 -> map.compute(key, (unused, old) -> old == null ? 3 : null);
            case 6 -> map.keySet().stream().findFirst().ifPresent(map::remove);
            case 7 -> map.getOrDefault(key, 0);
            default -> {
                Map<Object, Object> more = new TreeMap<>();
                random.ints(random.nextInt(5), 0, 500).forEach(each -> more.put(each, 4));
                map.putAll(more);
            }
        }
    }

    private static void change(Collection<Object> elements, SplittableRandom random) {
        if (random.nextInt(4) == 0) {
            elements.stream().findFirst().ifPresent(elements::remove);
        } else {
            elements.add(new Job(random.nextInt(3), random.nextInt(500)));
        }
    }

    /** Runs random operations on a container and on a twin that is restored again and again. */
    private <T> void assertTwinsAgree(
            T live, Function<T, Object> view, BiConsumer<T, SplittableRandom> change, SplittableRandom random)
            throws IOException {
        Pair<T, Object> original = new Pair<>(live, view.apply(live));
        Pair<T, Object> twin = restored(original);
        for (int step = 0; step < 40; step++) {
            long seed = random.nextLong();
            change.accept(live, new SplittableRandom(seed));
            change.accept(twin.left(), new SplittableRandom(seed));
            twin = random.nextInt(3) == 0 ? restored(twin) : twin;
            assertThat(twin).as("%s", live.getClass()).hasToString(original.toString());
        }
    }

    @Test
    void containersAndTheirViewsKeepTheirOrderThroughRandomOperationsAndRestores() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 40; round++) {
            int capacity = 1 << random.nextInt(8);
            // A concurrent map shows its capacity only once it has had an entry.
            Map<Object, Object> concurrent = new ConcurrentHashMap<>(capacity);
            concurrent.put(0, 0);
            for (Map<Object, Object> map : List.<Map<Object, Object>>of(
                    new HashMap<>(),
                    new HashMap<>(capacity),
                    concurrent,
                    Collections.synchronizedMap(new HashMap<>()),
                    new LinkedHashMap<>(capacity, 0.75f, true))) {
                assertTwinsAgree(map, Collections::unmodifiableMap, HashOrderTest::change, random);
            }
            for (Set<Object> set :
                    List.<Set<Object>>of(new HashSet<>(), new HashSet<>(capacity), ConcurrentHashMap.newKeySet())) {
                assertTwinsAgree(set, Collections::unmodifiableSet, HashOrderTest::change, random);
            }
            for (Collection<Object> queue : List.<Collection<Object>>of(
                    new ArrayDeque<>(),
                    new PriorityQueue<>(),
                    new PriorityQueue<>(Collections.reverseOrder()),
                    new PriorityBlockingQueue<>())) {
                assertTwinsAgree(queue, Collections::unmodifiableCollection, HashOrderTest::change, random);
            }
        }
        assertThat(apps.warnings()).isEmpty();
    }

    @Test
    void aSaltedSetOrAViewOfAnUnrepeatableTableComesBackInItsOrderWithNoWarning() throws IOException {
        Set<Integer> colliding = new HashSet<>();
        IntStream.range(0, 30).forEach(index -> colliding.add(index * 7 % 30 * 1024));
        for (Set<?> set : List.of(
                Set.of("a", "b", "c", "d"),
                Collections.unmodifiableSet(colliding),
                Collections.unmodifiableSet(new HashSet<>(List.of(Colour.values()))))) {
            assertThat(restored(restored(set))).hasToString(set.toString());
        }
        assertThat(apps.warnings()).isEmpty();
    }

    @Test
    @SuppressWarnings("ArrayAsKeyOfSetOrMap") // That is the mistake to report.
    void keysThatHashByIdentityAreReportedOnceWithThePlaceAndTheFix() {
        assertWarns(
                new HashMap<>(Map.of(Colour.RED, 1, Colour.GREEN, 2)), "in Box.value", "HashMap", "Colour", "EnumMap");
        assertWarns(new HashSet<>(List.of(new Box(List.of(Colour.RED)), new Box(1))), "HashSet", "Colour", "linked");
        assertWarns(new ConcurrentHashMap<>(Map.of(new int[1], 1, new int[2], 2)), "identity of a int[]");

        assertThat(warningsOf(new LinkedHashSet<>(List.of(Colour.values())))).isEmpty();
        assertThat(warningsOf(new HashSet<>(List.of(new Named(Colour.RED), new Named(Colour.GREEN)))))
                .isEmpty();
    }

    @Test
    void aBucketThatIsOrWasCrowdedIsReported() {
        Map<Integer, Integer> map = new HashMap<>();
        IntStream.range(0, 20).forEach(index -> map.put(index * 1024, index));

        assertWarns(map, "many keys in one bucket");
        assertWarns(new HashSet<>(map.keySet()), "many keys in one bucket");
        assertWarns(new ConcurrentHashMap<>(map), "many keys in one bucket");
        map.values().removeIf(index -> index > 4);
        assertWarns(map, "many keys in one bucket");
    }

    @Test
    void aLoadFactorAndAVastEmptyTableAreReported() {
        assertWarns(new HashMap<>(16, 0.5f), "load factor");
        assertWarns(new HashSet<>(16, 2f), "load factor");
        assertWarns(new HashMap<>(1 << 22), "far more buckets");
    }

    @Test
    void aKeyThatChangedInPlaceIsReported() {
        List<Integer> key = new ArrayList<>();
        List<Set<List<Integer>>> sets = List.of(new HashSet<>(List.of(key)), new LinkedHashSet<>(List.of(key)));
        key.add(1);
        sets.forEach(set -> assertWarns(set, "changed after it was added"));

        List<Timed> timed = List.of(new Timed(new AtomicInteger(1)), new Timed(new AtomicInteger(2)));
        List<Collection<Timed>> sorted = List.of(new PriorityQueue<>(timed), new TreeSet<>(timed));
        timed.get(0).due().set(3);
        sorted.forEach(each -> assertWarns(each, "changed after it was added"));
    }

    @Test
    void keysThatHaveBecomeEqualAreRefusedAtTheSave() {
        List<Integer> key = new ArrayList<>();
        Set<List<Integer>> set = new HashSet<>(List.of(key, List.of(1)));
        Map<List<Integer>, Integer> map = new HashMap<>(Map.of(key, 1, List.of(1), 2));
        List<Object> containers =
                List.of(set, map, new LinkedHashSet<>(set), Set.copyOf(set), Collections.unmodifiableMap(map));
        key.add(1);

        containers.forEach(each ->
                assertIllegalState(() -> warningsOf(each), "Box.value", "are now equal", "do not change a key"));
    }

    @Test
    void aConstructorThatCopiesIntoAnotherOrderIsReported() {
        Copied grown = new Copied(Set.of());
        IntStream.range(0, 100).forEach(grown.numbers()::add);
        grown.numbers().removeIf(number -> number % 20 != 0);

        assertWarns(new Salted(Set.of("a", "b", "c")), "in Salted.names", "constructor", "LinkedHashSet");
        assertWarns(new Wrapped(Set.of(Colour.values())), "in Wrapped.colours", "constructor");
        assertWarns(grown, "in Copied.numbers", "constructor");
        assertThat(warningsOf(new Copied(Set.of(1, 17, 3)))).isEmpty();
        assertThat(warningsOf(new Linked(Set.of("a", "b", "c")))).isEmpty();
    }

    @Test
    void aViewThatWillNoLongerFollowItsMapIsReported() {
        assertWarns(
                Collections.unmodifiableSet(new HashMap<>(Map.of(1, 2)).keySet()), "Box.value", "comes back as a copy");
    }

    @Test
    void aWarningNamesAResourceOrLocalStateThatIsTheContainerItself() {
        App direct = apps.build(builder -> builder.addResource(new HashMap<>(4, 1f))
                .addSystem(
                        Stage.UPDATE,
                        "keep",
                        system -> system.local("own", Object.class, () -> new HashSet<>(4, 1f))::get));
        Snapshot.take(direct);

        assertThat(apps.warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("the resource HashMap"),
                        second -> assertThat(second).contains("local state", "HashSet"));
    }

    @Test
    void aTypeThatIsDiscardedButStillInUseIsReported() {
        App discarding = apps.build(builder -> builder.snapshotRules(rules -> rules.discard(Job.class.getName())));
        discarding.world().spawn(new Box(new Job(1, 1)));
        Snapshot.take(discarding);

        assertThat(apps.warnings()).singleElement().asString().contains("Box.value", Job.class.getName(), "discard");
    }
}
