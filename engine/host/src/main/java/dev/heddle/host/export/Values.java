package dev.heddle.host.export;

import dev.heddle.host.internal.Log;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fits what a host stores to the type of a field. Hosts keep few kinds of number, and no enums. */
final class Values {
    private static final Map<Class<?>, Function<BigDecimal, Object>> WHOLE_NUMBERS = Map.of(
            Byte.class, BigDecimal::byteValueExact,
            Short.class, BigDecimal::shortValueExact,
            Integer.class, BigDecimal::intValueExact,
            Long.class, BigDecimal::longValueExact);

    private Values() {}

    @SuppressWarnings("unchecked") // int.class is a Class<Integer> already.
    static <T> Class<T> boxOf(Class<T> type) {
        return (Class<T>) MethodType.methodType(type).wrap().returnType();
    }

    /** Throws {@link IllegalArgumentException} where more than a float's precision would be lost. */
    static Object fit(@Nullable Object value, Class<?> type) {
        Object fitted = type.isInstance(value)
                ? value
                : value instanceof Number number
                        ? fitNumber(number, type)
                        : value instanceof String name && type.isEnum() ? constantOf(type, name) : null;
        if (fitted == null) {
            throw new IllegalArgumentException(
                    (value == null ? "null" : "the " + value.getClass().getSimpleName() + " " + Log.quote(value))
                            + " does not fit " + type.getSimpleName()
                            + (type.isEnum() ? " " + Arrays.toString(type.getEnumConstants()) : ""));
        }
        return fitted;
    }

    private static @Nullable Object fitNumber(Number number, Class<?> type) {
        if (type == Double.class) {
            return number.doubleValue();
        }
        if (type == Float.class) {
            return Float.isInfinite(number.floatValue()) && !Double.isInfinite(number.doubleValue())
                    ? null
                    : (Object) number.floatValue();
        }
        Function<BigDecimal, Object> exactly = WHOLE_NUMBERS.get(type);
        try {
            boolean floating = number instanceof Float || number instanceof Double;
            return exactly == null
                    ? null
                    : exactly.apply(
                            floating ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString()));
        } catch (ArithmeticException | NumberFormatException notWhole) {
            return null;
        }
    }

    private static @Nullable Object constantOf(Class<?> type, String name) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
