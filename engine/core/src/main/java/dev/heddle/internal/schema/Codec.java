package dev.heddle.internal.schema;

import static java.util.Objects.requireNonNull;

import java.util.function.UnaryOperator;

/**
 * How one type is saved as another, its stand-in.
 *
 * @param givesNewPrimitives whether each stand-in is a primitive array that nothing else holds, and so needs no copy
 */
public record Codec(
        Class<?> type,
        Class<?> savedAs,
        UnaryOperator<Object> save,
        UnaryOperator<Object> load,
        boolean givesNewPrimitives) {
    public Codec(Class<?> type, Class<?> savedAs, UnaryOperator<Object> save, UnaryOperator<Object> load) {
        this(type, savedAs, save, load, false);
    }

    public Object standInFor(Object value) {
        return checked(save, value);
    }

    public Object valueOf(Object standIn) {
        return checked(load, standIn);
    }

    private Object checked(UnaryOperator<Object> function, Object argument) {
        return ValueException.blaming(
                () -> "the codec of " + type.getName(),
                () -> requireNonNull(function.apply(argument), "It returned null."));
    }
}
