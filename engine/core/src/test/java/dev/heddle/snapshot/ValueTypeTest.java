package dev.heddle.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.internal.schema.ValueType;
import dev.heddle.time.Stopwatch;
import dev.heddle.time.Timer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.AbstractMap;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Goes through the table of value types, so that a new entry is tested in every use as soon as it has a sample. */
class ValueTypeTest {
    record Held(Object value) {}

    /** A new instance, which is another value for 1 than for 2. */
    @SuppressWarnings({"JavaUtilDate", "UnnecessaryStringBuilder"}) // Users may hold both.
    private static Object sample(ValueType entry, int number) {
        LocalDateTime time = LocalDateTime.of(2000 + number, number, 3, 4, 5, 6, number);
        return switch (entry) {
            case DURATION -> Duration.ofSeconds(-5, number);
            case INSTANT -> time.toInstant(ZoneOffset.UTC);
            case LOCAL_DATE -> time.toLocalDate();
            case LOCAL_TIME -> time.toLocalTime();
            case LOCAL_DATE_TIME -> time;
            case ZONED_DATE_TIME -> time.atZone(ZoneId.of("Europe/Oslo"));
            case OFFSET_DATE_TIME -> time.atOffset(ZoneOffset.ofHours(2));
            case OFFSET_TIME -> time.toLocalTime().atOffset(ZoneOffset.ofHours(2));
            case YEAR -> Year.from(time);
            case YEAR_MONTH -> YearMonth.from(time);
            case MONTH_DAY -> MonthDay.from(time);
            case PERIOD -> Period.of(1, 14, number);
            case ZONE_OFFSET -> ZoneOffset.ofHours(number);
            case ZONE_ID -> ZoneId.of("Etc/GMT+" + number);
            case DATE -> new Date(number);
            case UNIQUE_ID -> new UUID(7, number);
            case LOCALE -> Locale.forLanguageTag(number == 1 ? "nb-NO" : "fr-CA");
            case CURRENCY -> Currency.getInstance(number == 1 ? "NOK" : "CAD");
            case STRING_BUILDER -> new StringBuilder().append(number);
            case BIG_INTEGER -> BigInteger.valueOf(-number).shiftLeft(200);
            case BIG_DECIMAL -> BigDecimal.TEN.setScale(number);
            case MATH_CONTEXT -> new MathContext(number);
            case BIT_SET -> BitSet.valueOf(new long[] {0, number});
            case OPTIONAL_INT -> OptionalInt.of(number);
            case OPTIONAL_LONG -> OptionalLong.of(number);
            case OPTIONAL_DOUBLE -> OptionalDouble.of(number);
            case INT_STATISTICS -> IntStream.of(number, 9).summaryStatistics();
            case LONG_STATISTICS -> LongStream.of(number, 9).summaryStatistics();
            case LONG_ADDER -> {
                LongAdder adder = new LongAdder();
                adder.add(number);
                yield adder;
            }
            case DOUBLE_ADDER -> {
                DoubleAdder adder = new DoubleAdder();
                adder.add(number);
                yield adder;
            }
            case ATOMIC_BOOLEAN -> new AtomicBoolean(number == 1);
            case ATOMIC_INTEGER -> new AtomicInteger(number);
            case ATOMIC_LONG -> new AtomicLong(number);
            case ATOMIC_INTEGER_ARRAY -> new AtomicIntegerArray(new int[] {9, number});
            case ATOMIC_LONG_ARRAY -> new AtomicLongArray(new long[] {9, number});
            case ATOMIC_REFERENCE_ARRAY -> new AtomicReferenceArray<>(new Object[] {null, number});
            case ATOMIC_REFERENCE -> new AtomicReference<>(number);
            case MARKABLE_REFERENCE -> new AtomicMarkableReference<>("held", number == 1);
            case STAMPED_REFERENCE -> new AtomicStampedReference<>("held", number);
            case ENTRY -> Map.entry("key", number);
            case SIMPLE_ENTRY -> new AbstractMap.SimpleEntry<>("key", number);
            case IMMUTABLE_ENTRY -> new AbstractMap.SimpleImmutableEntry<>("key", number);
            case STAGE -> Stage.named("stage " + number);
            case TIMER -> Timer.once(Duration.ofSeconds(number));
            case STOPWATCH -> {
                Stopwatch watch = new Stopwatch();
                watch.tick(Duration.ofSeconds(number));
                yield watch;
            }
        };
    }

    private static App holding(Object value) {
        App app = App.builder()
                .threads(1)
                .snapshotRules(rules -> rules.declare(Held.class))
                .build();
        app.world().spawn(new Held(value));
        return app;
    }

    private static List<Long> hashesOf(App app) {
        return List.of(Snapshot.checksum(app.world()), Snapshot.take(app).stateHash());
    }

    @ParameterizedTest
    @EnumSource(ValueType.class)
    void aValueComesBackFromAFileWithTheSameHashesAndAnotherValueHasOthers(ValueType entry) throws IOException {
        assertThat(ValueType.of(sample(entry, 1).getClass())).isEqualTo(entry);
        try (App saved = holding(sample(entry, 1));
                App other = holding(sample(entry, 2))) {
            assertThat(hashesOf(other)).doesNotContainAnyElementsOf(hashesOf(saved));

            ByteArrayOutputStream file = new ByteArrayOutputStream();
            Snapshot.take(saved).writeTo(file);
            assertThat(Snapshot.readFrom(new ByteArrayInputStream(file.toByteArray()))
                            .restoreInto(other))
                    .isEmpty();
            assertThat(hashesOf(other)).isEqualTo(hashesOf(saved));
        }
    }

    @ParameterizedTest
    @EnumSource(ValueType.class)
    void aDecodedValueIsOfTheSameClassAndHash(ValueType entry) throws IOException {
        Object value = sample(entry, 1);
        try (App app = holding(value)) {
            ValueCodec codec = ValueCodec.of(app, 1000);
            Object copy = codec.decode(codec.encode(value), entry.type);
            assertThat(copy).hasSameClassAs(value);
            assertThat(Checksums.ofValue(copy)).isEqualTo(Checksums.ofValue(value));
        }
    }

    @ParameterizedTest
    @EnumSource(ValueType.class)
    void justTheImmutableOnesAreIndexedAndAreFoundAfterARestore(ValueType entry) {
        Object value = sample(entry, 1);
        Class<?> type = value.getClass();
        App.Builder builder = App.builder().threads(1);
        if (!ValueType.has(type, ValueType.Trait.IMMUTABLE)) {
            assertThat(ValueType.has(type, ValueType.Trait.SPLITS)).isFalse();
            assertThatThrownBy(() -> builder.addIndex(type)).hasMessageContaining("not known to be immutable");
            return;
        }
        try (App app = builder.addIndex(type).build()) {
            app.world().spawn(sample(entry, 2));
            Entity owner = app.world().spawn(value);
            Snapshot snapshot = Snapshot.take(app);
            app.world().despawn(owner);
            snapshot.restoreInto(app);
            assertThat(app.world().find(sample(entry, 1))).contains(owner);
        }
    }

    @ParameterizedTest
    @EnumSource(ValueType.class)
    void theFormatsDocumentationNamesTheType(ValueType entry) throws IOException {
        assertThat(Files.readString(Path.of("../../docs/format.md"))).contains(entry.type.getSimpleName() + "`");
    }
}
