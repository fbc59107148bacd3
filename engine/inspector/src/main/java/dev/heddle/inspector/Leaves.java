package dev.heddle.inspector;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The values that can be typed: numbers, booleans, strings and enum constants. */
final class Leaves {
    private static final Map<Class<?>, Function<BigDecimal, Number>> NUMBERS = Map.of(
            Byte.class, BigDecimal::byteValueExact,
            Short.class, BigDecimal::shortValueExact,
            Integer.class, BigDecimal::intValueExact,
            Long.class, BigDecimal::longValueExact,
            Float.class, BigDecimal::floatValue,
            Double.class, BigDecimal::doubleValue);

    private static final int LONGEST_NUMBER = 400;

    private Leaves() {}

    private static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    static boolean isNumber(Class<?> type) {
        return NUMBERS.containsKey(boxed(type));
    }

    static boolean isLeaf(Class<?> type) {
        return isNumber(type) || type == String.class || !choicesOf(type).isEmpty();
    }

    /** All the values of a boolean or an enum, and none for another type. */
    static List<?> choicesOf(Class<?> type) {
        return type.isEnum()
                ? List.of(type.getEnumConstants())
                : boxed(type) == Boolean.class ? List.of(false, true) : List.of();
    }

    static String nameOf(Object choice) {
        return choice instanceof Enum<?> constant ? constant.name() : choice.toString();
    }

    static Object parse(Class<?> type, String text) {
        if (type == String.class) {
            return text;
        }
        Function<BigDecimal, Number> narrowing = NUMBERS.get(boxed(type));
        if (narrowing != null) {
            return parseNumber(type, text.strip(), narrowing);
        }
        List<?> choices = choicesOf(type);
        if (choices.isEmpty()) {
            throw new Refusal("A " + type.getSimpleName()
                    + " cannot be typed. Name a field that is a number, a boolean, a string or an enum.");
        }
        return Stream.<Object>concat(
                        choices.stream().filter(choice -> nameOf(choice).equals(text.strip())),
                        choices.stream().filter(choice -> nameOf(choice).equalsIgnoreCase(text.strip())))
                .findFirst()
                .orElseThrow(() -> new Refusal("'" + text + "' is none of "
                        + choices.stream().map(Leaves::nameOf).toList() + "."));
    }

    private static Number parseNumber(Class<?> type, String text, Function<BigDecimal, Number> narrowing) {
        try {
            Number number = text.length() > LONGEST_NUMBER ? Double.NaN : narrowing.apply(new BigDecimal(text));
            if (Double.isFinite(number.doubleValue())) {
                return number;
            }
        } catch (NumberFormatException notANumber) {
            throw new Refusal("'" + text + "' is not a number. Write it with a point and no separators, as in 1250.5.");
        } catch (ArithmeticException inexact) {
            // It gets the same advice as one that is too large for a float.
        }
        throw new Refusal("'" + text + "' does not fit the field's type, which is " + type.getSimpleName() + ".");
    }
}
