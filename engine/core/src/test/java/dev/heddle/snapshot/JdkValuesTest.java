package dev.heddle.snapshot;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.assertIllegalState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.app.App;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.frozen.FrozenHash;
import dev.heddle.internal.schema.rules.AppSnapshotRules;
import dev.heddle.internal.storage.Indexable;
import dev.heddle.support.Apps;
import dev.heddle.support.Samples;
import dev.heddle.support.Samples.Box;
import dev.heddle.support.Samples.Colour;
import dev.heddle.support.Samples.Pair;
import dev.heddle.support.SnapshotBytes;
import java.io.IOException;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.JapaneseDate;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

@SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"})
class JdkValuesTest {
    private record Booking(
            ZonedDateTime at,
            OffsetDateTime made,
            OffsetTime opens,
            Period stay,
            Year year,
            YearMonth month,
            MonthDay day,
            ZoneId zone,
            ZoneOffset offset,
            Locale locale,
            Currency currency,
            MathContext rounding,
            OptionalInt room) {}

    private record Dated(Date date) {}

    private record OfInts(Map.Entry<String, Integer> entry) {}

    private record OfLongs(Map.Entry<String, Long> entry) {}

    private final Apps apps = new Apps(1);
    private final App app = apps.build(builder -> builder.snapshotRules(Samples::declare));

    @AfterEach
    void close() {
        apps.close();
    }

    /** Goes through a file into a new app. */
    @SuppressWarnings("unchecked")
    private <T> T restored(T value) throws IOException {
        App other = apps.build(builder -> builder.snapshotRules(Samples::declare));
        app.world().insertResource(new Box(value));
        SnapshotBytes.carry(app, other);
        return (T) other.world().resource(Box.class).value();
    }

    private static long loggedHashOf(Object value) {
        return new FrozenHash().hash(new Freezer(new AppSnapshotRules()).freeze(value));
    }

    private static <T> T with(T value, Consumer<T> change) {
        change.accept(value);
        return value;
    }

    /** Each gives another value for 1 than for 2. */
    private static List<IntFunction<Object>> kinds() {
        ZonedDateTime twice = ZonedDateTime.of(2021, 10, 31, 2, 30, 0, 0, ZoneId.of("Europe/Paris"));
        return List.of(
                n -> n == 1 ? twice : twice.withLaterOffsetAtOverlap(),
                n -> OffsetDateTime.MAX.minusNanos(n),
                n -> OffsetTime.of(n, 0, 0, 0, ZoneOffset.MIN),
                n -> Period.of(0, -n, 400),
                n -> Year.of(-n),
                n -> YearMonth.of(10_000, n),
                n -> MonthDay.of(n, 29),
                n -> ZoneId.of("UTC+" + n),
                ZoneOffset::ofTotalSeconds,
                n -> n == 1 ? Locale.ROOT : Locale.forLanguageTag("sr-Latn-RS-u-nu-thai"),
                n -> Currency.getInstance(n == 1 ? "EUR" : "JPY"),
                n -> new MathContext(n, RoundingMode.FLOOR),
                Date::new,
                n -> new StringBuilder("a").append(n),
                n -> IntStream.range(1, n).summaryStatistics(),
                n -> IntStream.range(1, n).asLongStream().summaryStatistics(),
                n -> with(new LongAdder(), adder -> adder.add(n)),
                n -> with(new DoubleAdder(), adder -> adder.add(n / 3.0)),
                n -> new AtomicIntegerArray(new int[] {n}),
                n -> new AtomicLongArray(new long[] {n}),
                n -> new AtomicReferenceArray<>(new Object[] {null, n}),
                n -> new AtomicReference<>(n == 1 ? null : n),
                n -> new AtomicMarkableReference<>("a", n == 1),
                n -> new AtomicStampedReference<>("a", n),
                n -> Map.entry("a", n),
                n -> new AbstractMap.SimpleEntry<>(n, null),
                n -> new AbstractMap.SimpleImmutableEntry<>(null, n),
                n -> new Vector<>(List.of(n, 3 - n)),
                n -> with(new Stack<Integer>(), stack -> stack.push(n)),
                n -> new CopyOnWriteArraySet<>(List.of(n, 3 - n)),
                n -> new ConcurrentLinkedQueue<>(List.of(n, 3 - n)),
                n -> new ConcurrentLinkedDeque<>(List.of(n, 3 - n)),
                n -> n == 1 ? new LinkedBlockingQueue<>() : new LinkedBlockingQueue<>(n),
                n -> with(new LinkedBlockingDeque<Integer>(n), deque -> deque.add(0)),
                n -> new PriorityBlockingQueue<>(List.of(5, n)),
                n -> with(ConcurrentHashMap.<Integer>newKeySet(), set -> set.add(n)),
                n -> new ConcurrentSkipListSet<>(List.of(5, n)),
                n -> new ConcurrentSkipListMap<>(Map.of(5, n)),
                n -> with(new TreeSet<String>(n == 1 ? null : Comparator.reverseOrder()), set -> set.add("a")),
                n -> with(
                        new TreeMap<String, Integer>(
                                n == 1 ? Collections.reverseOrder() : String.CASE_INSENSITIVE_ORDER),
                        map -> map.put("a", 0)),
                n -> Collections.unmodifiableCollection(new ArrayDeque<>(List.of(n))),
                n -> Collections.unmodifiableList(new LinkedList<>(List.of(n))),
                n -> Collections.unmodifiableSortedSet(new TreeSet<>(Set.of(5, n))),
                n -> Collections.unmodifiableNavigableSet(new TreeSet<>(Set.of(5, n))),
                n -> Collections.unmodifiableSortedMap(new TreeMap<>(Map.of("rope", 3, "tar", n))),
                n -> Collections.unmodifiableNavigableMap(new TreeMap<>(Map.of(n, 3))),
                n -> Collections.unmodifiableMap(new EnumMap<>(Map.of(Colour.RED, n))),
                n -> Collections.synchronizedCollection(new ArrayList<>(List.of(n))),
                n -> Collections.synchronizedList(new ArrayList<>(List.of(n))),
                n -> Collections.synchronizedSet(new HashSet<>(List.of(n))),
                n -> Collections.synchronizedSortedSet(new TreeSet<>(List.of(n))),
                n -> Collections.synchronizedNavigableSet(new TreeSet<>(List.of(n))),
                n -> Collections.synchronizedMap(new HashMap<>(Map.of(n, 1))),
                n -> Collections.synchronizedSortedMap(new TreeMap<>(Map.of(n, 1))),
                n -> Collections.synchronizedNavigableMap(new TreeMap<>(Map.of(n, 1))));
    }

    @Test
    void eachComesBackAsItWasAndBothChecksumsTellItFromAnother() throws IOException {
        for (IntFunction<Object> kind : kinds()) {
            List<Object> values = List.of(kind.apply(1), kind.apply(2));
            for (Object value : values) {
                Object back = restored(value);
                assertThat(back).hasSameClassAs(value);
                assertThat(Checksums.ofValue(back)).as("%s", value).isEqualTo(Checksums.ofValue(value));
                assertThat(loggedHashOf(back)).as("%s", value).isEqualTo(loggedHashOf(value));
            }
            assertThat(values.stream().map(Checksums::ofValue)).as("%s", values).doesNotHaveDuplicates();
            assertThat(values.stream().map(JdkValuesTest::loggedHashOf))
                    .as("%s", values)
                    .doesNotHaveDuplicates();
        }
        assertThat(apps.warnings()).isEmpty();
    }

    @Test
    void sortedViewsStaySortedAndUnmodifiable() throws IOException {
        NavigableMap<String, Integer> prices =
                Collections.unmodifiableNavigableMap(new TreeMap<>(Map.of("rope", 3, "tar", 5)));

        assertThat(restored(prices).firstKey()).isEqualTo("rope");
        assertThat(restored(prices.descendingMap()).ceilingKey("s")).isEqualTo("rope");
        assertThat(restored(prices.headMap("s"))).isEqualTo(Map.of("rope", 3));
        assertThat(restored(prices.values())).containsExactly(3, 5);
        assertThat(restored(Collections.emptySortedMap())).isEmpty();
        assertThat(restored(Collections.emptyNavigableSet())).isEmpty();
        assertThat(restored(Collections.nCopies(2, "a"))).containsExactly("a", "a");
        assertThatThrownBy(restored(prices)::clear).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void aViewStillFollowsItsCollectionAndIsLoggedAsItsCopyWas() throws IOException {
        List<Integer> list = new ArrayList<>(List.of(2, 1));
        Pair<List<Integer>, List<Integer>> back = restored(new Pair<>(Collections.unmodifiableList(list), list));
        back.right().add(3);

        assertThat(back.left()).containsExactly(2, 1, 3);
        assertThat(loggedHashOf(Collections.unmodifiableList(list))).isEqualTo(loggedHashOf(List.of(2, 1)));
        assertThat(loggedHashOf(Collections.unmodifiableSet(Collections.synchronizedSet(new LinkedHashSet<>(list)))))
                .isEqualTo(loggedHashOf(Set.of(1, 2)));
        assertThat(loggedHashOf(Collections.unmodifiableMap(new EnumMap<>(Map.of(Colour.RED, 1)))))
                .isEqualTo(loggedHashOf(Map.of(Colour.RED, 1)));
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void sequencedViewsComeBackAndAReversedListIsRefusedAsAView() throws Exception {
        Map<String, Object> backings = Map.of(
                "Collection",
                new ArrayList<>(List.of(2, 1)),
                "Set",
                new LinkedHashSet<>(List.of(2, 1)),
                "Map",
                new LinkedHashMap<>(Map.of(2, 1)));
        for (Map.Entry<String, Object> each : backings.entrySet()) {
            Object view = Collections.class
                    .getMethod(
                            "unmodifiableSequenced" + each.getKey(),
                            Class.forName("java.util.Sequenced" + each.getKey()))
                    .invoke(null, each.getValue());
            assertThat(restored(view)).hasSameClassAs(view).hasToString(view.toString());
        }
        assertRefused(List.class.getMethod("reversed").invoke(backings.get("Collection")), "is a view");
    }

    private void assertRefused(Object value, String advice) {
        assertIllegalState(() -> restored(value), "Box.value", advice);
    }

    @Test
    @SuppressWarnings("deprecation") // Only the constructor makes a malformed locale.
    void whatCannotBeSavedIsRefusedWithTheCauseAndWhatToHoldInstead() {
        List<Integer> list = new ArrayList<>(List.of(1, 2));
        assertRefused(new Random(1), "system.random()");
        assertRefused(new GregorianCalendar(), "ZonedDateTime");
        assertRefused(TimeZone.getTimeZone("UTC"), "ZoneId");
        assertRefused(Clock.systemUTC(), "Time resource");
        assertRefused(JapaneseDate.of(2020, 1, 1), "LocalDate");
        assertRefused(new Locale("not a language"), "forLanguageTag");
        assertRefused(new Properties(), "LinkedHashMap");
        assertRefused(new IdentityHashMap<>(), "by identity");
        assertRefused(new WeakHashMap<>(), "garbage");
        assertRefused(new ArrayBlockingQueue<>(1), "LinkedBlockingQueue");
        assertRefused(new DelayQueue<>(), "real time");
        assertRefused(new LongAccumulator(Long::max, 0), "holds a function");
        assertRefused(new CompletableFuture<>(), "coordinates threads");
        assertRefused(new HashMap<>(Map.of(1, 2)).entrySet().iterator().next(), "Map.entry");
        assertRefused(list.subList(0, 1), "is a view");
        assertRefused(Collections.checkedList(list, Integer.class), "is a view");
        assertRefused(new ConcurrentHashMap<>().keySet(), "is a view");
        assertRefused(Collections.synchronizedSet(EnumSet.of(Colour.RED)), "is a view");
    }

    @Test
    void theChecksumAlsoTellsApartValuesThatCannotBeSaved() {
        List<IntFunction<Object>> kinds = List.of(
                n -> new GregorianCalendar(2000, 1, n),
                n -> TimeZone.getTimeZone("GMT+" + n),
                n -> JapaneseDate.of(2020, 1, n),
                n -> Pattern.compile("a", n),
                n -> new StringJoiner(",").add("" + n),
                n -> IntStream.of(n).asDoubleStream().summaryStatistics());

        assertThat(kinds)
                .allSatisfy(kind -> assertThat(Checksums.ofValue(kind.apply(1)))
                        .isEqualTo(Checksums.ofValue(kind.apply(1)))
                        .isNotEqualTo(Checksums.ofValue(kind.apply(2))));
    }

    @Test
    void aProgramsOwnCodecComesBeforeALaterBuiltInOne() throws IOException {
        App own = apps.build(builder -> builder.snapshotRules(
                rules -> rules.addCodec(Date.class, String.class, date -> "any", saved -> new Date(7))));
        own.world().insertResource(new Dated(new Date(1)));
        SnapshotBytes.carry(own, own);

        assertThat(own.world().resource(Dated.class).date()).hasTime(7);
    }

    @Test
    void anEntryThatWouldLoseATransientPartIsRefusedAtTheSave() {
        App losing = apps.build(builder -> builder.snapshotRules(rules -> rules.declareTransient(Date.class)));
        losing.world().spawn(new Box(Map.entry(1, new Date(1))));

        assertIllegalState(() -> Snapshot.take(losing), "Box.value", "Map$Entry");
    }

    @Test
    void aChangedTypeArgumentOfAnEntryNeedsAMigration() {
        app.world().spawn(new OfInts(Map.entry("a", 1)));
        App next = apps.build(
                builder -> builder.snapshotRules(rules -> rules.addFormerName(OfLongs.class, OfInts.class.getName())));

        assertIllegalArgument(() -> SnapshotBytes.carry(app, next), "OfLongs.entry", "addMigration");
    }

    @Test
    void theImmutableOnesCanBeIndexed() {
        assertThat(Indexable.require(Booking.class)).isEqualTo(Booking.class);
        assertIllegalArgument(() -> Indexable.require(Dated.class), "Dated.date", "not known to be immutable");
    }
}
