package dev.heddle.internal.schema.frozen;

import dev.heddle.internal.schema.hash.Holders;
import java.math.MathContext;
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
import java.util.Currency;
import java.util.Date;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The codecs for the JDK's values that came with format version 2. Programs had to bring their own before, so theirs
 * come first, unlike with {@link BuiltInCodecs}. Files hold the stand-ins, which must never change.
 */
@SuppressWarnings({"JavaUtilDate", "NullAway"}) // Users may hold a date, and each holder takes back the nulls it gave.
final class JdkCodecs {
    /** These cannot change and are compared by value. */
    static final List<Codec<?, ?>> IMMUTABLE = List.of(
            asText(ZonedDateTime.class, ZonedDateTime::parse),
            asText(OffsetDateTime.class, OffsetDateTime::parse),
            asText(OffsetTime.class, OffsetTime::parse),
            asText(MonthDay.class, MonthDay::parse),
            asText(Period.class, Period::parse),
            asText(ZoneOffset.class, ZoneOffset::of),
            asText(ZoneId.class, ZoneId::of),
            asText(Currency.class, Currency::getInstance),
            asText(MathContext.class, MathContext::new),
            new Codec<>(Year.class, Integer.class, Year::getValue, Year::of),
            new Codec<>(
                    YearMonth.class,
                    int[].class,
                    month -> new int[] {month.getYear(), month.getMonthValue()},
                    saved -> YearMonth.of(saved[0], saved[1])),
            new Codec<>(Locale.class, String.class, JdkCodecs::tagOf, Locale::forLanguageTag));

    private static final List<Codec<?, ?>> OTHERS = List.of(
            asText(StringBuilder.class, StringBuilder::new),
            new Codec<>(Date.class, Long.class, Date::getTime, Date::new),
            new Codec<>(
                    IntSummaryStatistics.class,
                    long[].class,
                    all -> new long[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()},
                    saved -> new IntSummaryStatistics(saved[0], (int) saved[1], (int) saved[2], saved[3])),
            new Codec<>(
                    LongSummaryStatistics.class,
                    long[].class,
                    all -> new long[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()},
                    saved -> new LongSummaryStatistics(saved[0], saved[1], saved[2], saved[3])),
            new Codec<>(LongAdder.class, Long.class, LongAdder::sum, sum -> {
                LongAdder adder = new LongAdder();
                adder.add(sum);
                return adder;
            }),
            new Codec<>(DoubleAdder.class, Double.class, DoubleAdder::sum, sum -> {
                DoubleAdder adder = new DoubleAdder();
                adder.add(sum);
                return adder;
            }),
            new Codec<>(
                    AtomicIntegerArray.class,
                    int[].class,
                    array -> IntStream.range(0, array.length()).map(array::get).toArray(),
                    AtomicIntegerArray::new),
            new Codec<>(
                    AtomicLongArray.class,
                    long[].class,
                    array -> IntStream.range(0, array.length())
                            .mapToLong(array::get)
                            .toArray(),
                    AtomicLongArray::new),
            asParts(AtomicReferenceArray.class, AtomicReferenceArray::new),
            asParts(AtomicReference.class, saved -> new AtomicReference<>(saved[0])),
            asParts(
                    AtomicMarkableReference.class,
                    saved -> new AtomicMarkableReference<>(saved[0], (Boolean) saved[1])),
            asParts(AtomicStampedReference.class, saved -> new AtomicStampedReference<>(saved[0], (Integer) saved[1])),
            asParts(Map.Entry.class, saved -> Map.entry(saved[0], saved[1])),
            asParts(AbstractMap.SimpleEntry.class, saved -> new AbstractMap.SimpleEntry<>(saved[0], saved[1])),
            asParts(
                    AbstractMap.SimpleImmutableEntry.class,
                    saved -> new AbstractMap.SimpleImmutableEntry<>(saved[0], saved[1])));

    static final Map<Class<?>, Codec<?, ?>> BY_TYPE = Stream.concat(IMMUTABLE.stream(), OTHERS.stream())
            .collect(Collectors.toUnmodifiableMap(Codec::type, codec -> codec));

    /** The classes that the JDK hides behind a public type. Any other subclass may have more state, and is refused. */
    private static final Map<Class<?>, Class<?>> PUBLIC_TYPES =
            Map.of(ZoneId.of("UTC").getClass(), ZoneId.class, Map.entry(0, 0).getClass(), Map.Entry.class);

    private JdkCodecs() {}

    static @Nullable Codec<?, ?> of(Class<?> type) {
        return BY_TYPE.get(PUBLIC_TYPES.getOrDefault(type, type));
    }

    private static <T> Codec<T, String> asText(Class<T> type, Function<String, T> parse) {
        return new Codec<>(type, String.class, Object::toString, parse);
    }

    private static <T> Codec<T, Object[]> asParts(Class<T> type, Function<Object[], Object> build) {
        return new Codec<>(type, Object[].class, Holders::contentsOf, saved -> type.cast(build.apply(saved)));
    }

    private static String tagOf(Locale locale) {
        if (!Locale.forLanguageTag(locale.toLanguageTag()).equals(locale)) {
            throw new ValueException(
                    "the Locale '" + locale + "' has no language tag of its own. Make it with Locale.forLanguageTag");
        }
        return locale.toLanguageTag();
    }
}
