package dev.heddle.internal.schema;

import static dev.heddle.internal.schema.ValueType.Trait.BY_PARTS;
import static dev.heddle.internal.schema.ValueType.Trait.FIXED_CODEC;
import static dev.heddle.internal.schema.ValueType.Trait.IMMUTABLE;
import static dev.heddle.internal.schema.ValueType.Trait.SPLITS;
import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import dev.heddle.time.Stopwatch;
import dev.heddle.time.Timer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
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
import org.jspecify.annotations.Nullable;

/**
 * The one table of the classes that Heddle saves by a codec of its own. Snapshots, logs, checksums, indexes and columns
 * all learn from here what such a class is like. To add one, give it a constant and a case in {@link #load}, and in
 * {@link #save} too unless its stand-in is its text.
 *
 * <p>Files hold the stand-ins, which must never change. The codecs are switches and not lambdas because building an app
 * may read this table, and linking eighty lambdas would slow its start.
 */
@SuppressWarnings({"JavaUtilDate", "ImmutableEnumChecker"}) // Users may hold a date, and the traits never change.
public enum ValueType {
    DURATION(Duration.class, long[].class, IMMUTABLE, SPLITS, FIXED_CODEC),
    INSTANT(Instant.class, String.class, IMMUTABLE, SPLITS, FIXED_CODEC),
    LOCAL_DATE(LocalDate.class, String.class, IMMUTABLE, FIXED_CODEC),
    LOCAL_TIME(LocalTime.class, String.class, IMMUTABLE, FIXED_CODEC),
    LOCAL_DATE_TIME(LocalDateTime.class, String.class, IMMUTABLE, FIXED_CODEC),
    ZONED_DATE_TIME(ZonedDateTime.class, String.class, IMMUTABLE),
    OFFSET_DATE_TIME(OffsetDateTime.class, String.class, IMMUTABLE),
    OFFSET_TIME(OffsetTime.class, String.class, IMMUTABLE),
    YEAR(Year.class, Integer.class, IMMUTABLE),
    YEAR_MONTH(YearMonth.class, int[].class, IMMUTABLE),
    MONTH_DAY(MonthDay.class, String.class, IMMUTABLE),
    PERIOD(Period.class, String.class, IMMUTABLE),
    ZONE_OFFSET(ZoneOffset.class, String.class, IMMUTABLE),
    ZONE_ID(ZoneId.class, String.class, IMMUTABLE),
    DATE(Date.class, Long.class, BY_PARTS),
    UNIQUE_ID(UUID.class, String.class, IMMUTABLE, SPLITS, FIXED_CODEC),
    LOCALE(Locale.class, String.class, IMMUTABLE),
    CURRENCY(Currency.class, String.class, IMMUTABLE),
    STRING_BUILDER(StringBuilder.class, String.class),
    BIG_INTEGER(BigInteger.class, byte[].class, IMMUTABLE, SPLITS, FIXED_CODEC),
    BIG_DECIMAL(BigDecimal.class, Object[].class, IMMUTABLE, SPLITS, FIXED_CODEC),
    MATH_CONTEXT(MathContext.class, String.class, IMMUTABLE),
    BIT_SET(BitSet.class, long[].class, FIXED_CODEC),
    OPTIONAL_INT(OptionalInt.class, int[].class, IMMUTABLE, FIXED_CODEC),
    OPTIONAL_LONG(OptionalLong.class, long[].class, IMMUTABLE, FIXED_CODEC),
    OPTIONAL_DOUBLE(OptionalDouble.class, double[].class, IMMUTABLE, FIXED_CODEC),
    INT_STATISTICS(IntSummaryStatistics.class, long[].class, BY_PARTS),
    LONG_STATISTICS(LongSummaryStatistics.class, long[].class, BY_PARTS),
    LONG_ADDER(LongAdder.class, Long.class),
    DOUBLE_ADDER(DoubleAdder.class, Double.class),
    ATOMIC_BOOLEAN(AtomicBoolean.class, Boolean.class, FIXED_CODEC),
    ATOMIC_INTEGER(AtomicInteger.class, Integer.class, FIXED_CODEC),
    ATOMIC_LONG(AtomicLong.class, Long.class, FIXED_CODEC),
    ATOMIC_INTEGER_ARRAY(AtomicIntegerArray.class, int[].class),
    ATOMIC_LONG_ARRAY(AtomicLongArray.class, long[].class),
    ATOMIC_REFERENCE_ARRAY(AtomicReferenceArray.class, Object[].class, BY_PARTS),
    ATOMIC_REFERENCE(AtomicReference.class, Object[].class, BY_PARTS),
    MARKABLE_REFERENCE(AtomicMarkableReference.class, Object[].class, BY_PARTS),
    STAMPED_REFERENCE(AtomicStampedReference.class, Object[].class, BY_PARTS),
    ENTRY(Map.Entry.class, Object[].class, BY_PARTS),
    SIMPLE_ENTRY(AbstractMap.SimpleEntry.class, Object[].class, BY_PARTS),
    IMMUTABLE_ENTRY(AbstractMap.SimpleImmutableEntry.class, Object[].class, BY_PARTS),
    STAGE(Stage.class, String.class, BY_PARTS, FIXED_CODEC),
    TIMER(Timer.class, long[].class, BY_PARTS, FIXED_CODEC),
    STOPWATCH(Stopwatch.class, long[].class, BY_PARTS, FIXED_CODEC);

    /** What sets one class apart from another. */
    public enum Trait {
        /** It cannot change and is compared by value, so it may be part of an index's key. */
        IMMUTABLE,
        /**
         * It is immutable, and a record whose constructor inspects it is still split into columns. Giving this to a
         * released class would rename the columns of the records around such a record, and change their saved bytes.
         */
        SPLITS,
        /** A checksum covers its contents or fields. Without this, it covers its text. */
        BY_PARTS,
        /** An app cannot replace the codec. The others came later, when apps already had codecs of their own. */
        FIXED_CODEC
    }

    private static final Map<Class<?>, ValueType> BY_CLASS = new HashMap<>();

    static {
        for (ValueType entry : values()) {
            BY_CLASS.put(entry.type, entry);
        }
        // The JDK hides these classes behind a public type. Any other subclass may have more state, and is refused.
        BY_CLASS.put(ZoneId.of("UTC").getClass(), ZONE_ID);
        BY_CLASS.put(Map.entry(0, 0).getClass(), ENTRY);
    }

    public final Class<?> type;
    private final Class<?> savedAs;
    private final List<Trait> traits;

    ValueType(Class<?> type, Class<?> savedAs, Trait... traits) {
        this.type = type;
        this.savedAs = savedAs;
        this.traits = List.of(traits);
    }

    public static @Nullable ValueType of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /** Whether a class is in the table, with this trait. */
    public static boolean has(Class<?> type, Trait trait) {
        ValueType entry = of(type);
        return entry != null && entry.traits.contains(trait);
    }

    /** Heddle's own codec for a class of the table or of Kotlin's, or null if it has none. */
    public static @Nullable Codec codecOf(Class<?> type) {
        ValueType entry = of(type);
        return entry == null
                ? ReflectiveCodecs.ofKotlin(type)
                : new Codec(
                        entry.type,
                        entry.savedAs,
                        entry::save,
                        entry::load,
                        entry.savedAs.isArray() && entry.savedAs != Object[].class);
    }

    private Object save(Object value) {
        return switch (this) {
            case DURATION -> new long[] {((Duration) value).toSeconds(), ((Duration) value).toNanosPart()};
            case YEAR -> ((Year) value).getValue();
            case YEAR_MONTH -> new int[] {((YearMonth) value).getYear(), ((YearMonth) value).getMonthValue()};
            case DATE -> ((Date) value).getTime();
            case LOCALE -> tagOf((Locale) value);
            case BIG_INTEGER -> ((BigInteger) value).toByteArray();
            case BIG_DECIMAL -> new Object[] {((BigDecimal) value).unscaledValue(), ((BigDecimal) value).scale()};
            case BIT_SET -> ((BitSet) value).toLongArray();
            case OPTIONAL_INT -> ((OptionalInt) value).stream().toArray();
            case OPTIONAL_LONG -> ((OptionalLong) value).stream().toArray();
            case OPTIONAL_DOUBLE -> ((OptionalDouble) value).stream().toArray();
            case INT_STATISTICS, LONG_STATISTICS ->
                Arrays.stream(requireNonNull(Contents.figuresOf(value)))
                        .mapToLong(figure -> ((Number) figure).longValue())
                        .toArray();
            case LONG_ADDER, ATOMIC_LONG -> ((Number) value).longValue();
            case DOUBLE_ADDER -> ((DoubleAdder) value).sum();
            case ATOMIC_BOOLEAN -> ((AtomicBoolean) value).get();
            case ATOMIC_INTEGER -> ((AtomicInteger) value).get();
            case ATOMIC_INTEGER_ARRAY -> {
                AtomicIntegerArray array = (AtomicIntegerArray) value;
                yield IntStream.range(0, array.length()).map(array::get).toArray();
            }
            case ATOMIC_LONG_ARRAY -> {
                AtomicLongArray array = (AtomicLongArray) value;
                yield IntStream.range(0, array.length()).mapToLong(array::get).toArray();
            }
            case STAGE -> ((Stage) value).name();
            case TIMER, STOPWATCH -> ReflectiveCodecs.saveHidden(value);
            default -> savedAs == String.class ? value.toString() : requireNonNull(Contents.of(value));
        };
    }

    // Each holder takes back the nulls that it gave, and a builder is the value itself.
    @SuppressWarnings({"NullAway", "UnnecessaryStringBuilder"})
    private Object load(Object saved) {
        return switch (this) {
            case DURATION -> Duration.ofSeconds(((long[]) saved)[0], ((long[]) saved)[1]);
            case INSTANT -> Instant.parse((String) saved);
            case LOCAL_DATE -> LocalDate.parse((String) saved);
            case LOCAL_TIME -> LocalTime.parse((String) saved);
            case LOCAL_DATE_TIME -> LocalDateTime.parse((String) saved);
            case ZONED_DATE_TIME -> ZonedDateTime.parse((String) saved);
            case OFFSET_DATE_TIME -> OffsetDateTime.parse((String) saved);
            case OFFSET_TIME -> OffsetTime.parse((String) saved);
            case YEAR -> Year.of((Integer) saved);
            case YEAR_MONTH -> YearMonth.of(((int[]) saved)[0], ((int[]) saved)[1]);
            case MONTH_DAY -> MonthDay.parse((String) saved);
            case PERIOD -> Period.parse((String) saved);
            case ZONE_OFFSET -> ZoneOffset.of((String) saved);
            case ZONE_ID -> ZoneId.of((String) saved);
            case DATE -> new Date((Long) saved);
            case UNIQUE_ID -> UUID.fromString((String) saved);
            case LOCALE -> Locale.forLanguageTag((String) saved);
            case CURRENCY -> Currency.getInstance((String) saved);
            case STRING_BUILDER -> new StringBuilder((String) saved);
            case BIG_INTEGER -> new BigInteger((byte[]) saved);
            case BIG_DECIMAL -> new BigDecimal((BigInteger) part(saved, 0), (Integer) part(saved, 1));
            case MATH_CONTEXT -> new MathContext((String) saved);
            case BIT_SET -> BitSet.valueOf((long[]) saved);
            case OPTIONAL_INT -> Arrays.stream((int[]) saved).findFirst();
            case OPTIONAL_LONG -> Arrays.stream((long[]) saved).findFirst();
            case OPTIONAL_DOUBLE -> Arrays.stream((double[]) saved).findFirst();
            case INT_STATISTICS, LONG_STATISTICS -> {
                long[] all = (long[]) saved;
                yield this == INT_STATISTICS
                        ? new IntSummaryStatistics(all[0], (int) all[1], (int) all[2], all[3])
                        : new LongSummaryStatistics(all[0], all[1], all[2], all[3]);
            }
            case LONG_ADDER -> {
                LongAdder adder = new LongAdder();
                adder.add((Long) saved);
                yield adder;
            }
            case DOUBLE_ADDER -> {
                DoubleAdder adder = new DoubleAdder();
                adder.add((Double) saved);
                yield adder;
            }
            case ATOMIC_BOOLEAN -> new AtomicBoolean((Boolean) saved);
            case ATOMIC_INTEGER -> new AtomicInteger((Integer) saved);
            case ATOMIC_LONG -> new AtomicLong((Long) saved);
            case ATOMIC_INTEGER_ARRAY -> new AtomicIntegerArray((int[]) saved);
            case ATOMIC_LONG_ARRAY -> new AtomicLongArray((long[]) saved);
            case ATOMIC_REFERENCE_ARRAY -> new AtomicReferenceArray<>((Object[]) saved);
            case ATOMIC_REFERENCE -> new AtomicReference<>(part(saved, 0));
            case MARKABLE_REFERENCE -> new AtomicMarkableReference<>(part(saved, 0), (Boolean) part(saved, 1));
            case STAMPED_REFERENCE -> new AtomicStampedReference<>(part(saved, 0), (Integer) part(saved, 1));
            case ENTRY -> Map.entry(part(saved, 0), part(saved, 1));
            case SIMPLE_ENTRY -> new AbstractMap.SimpleEntry<>(part(saved, 0), part(saved, 1));
            case IMMUTABLE_ENTRY -> new AbstractMap.SimpleImmutableEntry<>(part(saved, 0), part(saved, 1));
            case STAGE -> Stage.named((String) saved);
            case TIMER, STOPWATCH -> ReflectiveCodecs.loadHidden(type, saved);
        };
    }

    private static Object part(Object saved, int index) {
        return ((Object[]) saved)[index];
    }

    private static String tagOf(Locale locale) {
        if (!Locale.forLanguageTag(locale.toLanguageTag()).equals(locale)) {
            throw new ValueException(
                    "the Locale '" + locale + "' has no language tag of its own. Make it with Locale.forLanguageTag");
        }
        return locale.toLanguageTag();
    }
}
