package dev.heddle.internal.schema.frozen;

import dev.heddle.Stage;
import dev.heddle.time.Stopwatch;
import dev.heddle.time.Timer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The codecs that every app has, and cannot replace. Files hold their stand-ins, which must never change. */
public final class BuiltInCodecs {
    static final Map<Class<?>, Codec<?, ?>> BY_TYPE = Stream.<Codec<?, ?>>of(
                    new Codec<>(
                            Duration.class,
                            long[].class,
                            time -> new long[] {time.getSeconds(), time.getNano()},
                            saved -> Duration.ofSeconds(saved[0], saved[1])),
                    new Codec<>(Instant.class, String.class, Instant::toString, Instant::parse),
                    new Codec<>(LocalDate.class, String.class, LocalDate::toString, LocalDate::parse),
                    new Codec<>(LocalTime.class, String.class, LocalTime::toString, LocalTime::parse),
                    new Codec<>(LocalDateTime.class, String.class, LocalDateTime::toString, LocalDateTime::parse),
                    new Codec<>(UUID.class, String.class, UUID::toString, UUID::fromString),
                    new Codec<>(BigInteger.class, byte[].class, BigInteger::toByteArray, BigInteger::new),
                    new Codec<>(
                            BigDecimal.class,
                            Object[].class,
                            number -> new Object[] {number.unscaledValue(), number.scale()},
                            saved -> new BigDecimal((BigInteger) saved[0], (Integer) saved[1])),
                    new Codec<>(BitSet.class, long[].class, BitSet::toLongArray, BitSet::valueOf),
                    new Codec<>(AtomicBoolean.class, Boolean.class, AtomicBoolean::get, AtomicBoolean::new),
                    new Codec<>(AtomicInteger.class, Integer.class, AtomicInteger::get, AtomicInteger::new),
                    new Codec<>(AtomicLong.class, Long.class, AtomicLong::get, AtomicLong::new),
                    new Codec<>(
                            OptionalInt.class,
                            int[].class,
                            value -> value.stream().toArray(),
                            saved -> Arrays.stream(saved).findFirst()),
                    new Codec<>(
                            OptionalLong.class,
                            long[].class,
                            value -> value.stream().toArray(),
                            saved -> Arrays.stream(saved).findFirst()),
                    new Codec<>(
                            OptionalDouble.class,
                            double[].class,
                            value -> value.stream().toArray(),
                            saved -> Arrays.stream(saved).findFirst()),
                    new Codec<>(Stage.class, String.class, Stage::name, Stage::named),
                    byOwnMethods(Timer.class),
                    byOwnMethods(Stopwatch.class))
            .collect(Collectors.toUnmodifiableMap(Codec::type, codec -> codec));

    private static final Set<Class<?>> IMMUTABLE = Set.of(
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            UUID.class,
            BigInteger.class,
            BigDecimal.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class);

    private BuiltInCodecs() {}

    /** Whether a type is one of the JDK's that are saved with no code, cannot change, and are compared by value. */
    public static boolean isImmutableValue(Class<?> type) {
        return IMMUTABLE.contains(type) || JdkCodecs.IMMUTABLE.stream().anyMatch(codec -> codec.type() == type);
    }

    /** For an exported class of Heddle's whose {@code save} and {@code load} should not be exported with it. */
    private static <T> Codec<T, long[]> byOwnMethods(Class<T> type) {
        return new Codec<>(
                type,
                long[].class,
                value -> (long[]) call(type, "save", type, value),
                saved -> type.cast(call(type, "load", long[].class, saved)));
    }

    private static Object call(Class<?> owner, String name, Class<?> parameter, Object argument) {
        try {
            Method method = owner.getDeclaredMethod(name, parameter);
            method.setAccessible(true);
            return method.invoke(null, argument);
        } catch (InvocationTargetException refused) {
            throw new IllegalArgumentException(refused.getCause());
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(owner + " cannot " + name + " itself", missing);
        }
    }
}
