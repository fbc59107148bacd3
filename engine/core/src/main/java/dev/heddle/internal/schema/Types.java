package dev.heddle.internal.schema;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reflection on declared types and arrays. */
public final class Types {
    private Types() {}

    public static Class<?> erasure(Type type) {
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        }
        if (type instanceof GenericArrayType array) {
            return erasure(array.getGenericComponentType()).arrayType();
        }
        if (type instanceof WildcardType wildcard) {
            return erasure(wildcard.getUpperBounds()[0]);
        }
        return type instanceof TypeVariable<?> variable ? erasure(variable.getBounds()[0]) : (Class<?>) type;
    }

    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    /** The type of a container's elements, keys or values, as far as its declared type tells. */
    public static Type argument(Type container, int index) {
        return container instanceof ParameterizedType generic && index < generic.getActualTypeArguments().length
                ? generic.getActualTypeArguments()[index]
                : Object.class;
    }

    /** The method that a class has for one of {@code Object}'s. */
    public static Method objectMethod(Class<?> type, String name, Class<?>... parameters) {
        try {
            return type.getMethod(name, parameters);
        } catch (NoSuchMethodException impossible) {
            throw new LinkageError("Every class has " + name, impossible);
        }
    }

    /** Whether the compiler wrote one of {@code Object}'s methods for a record, which shows in that it is final. */
    public static boolean isGenerated(Class<?> type, String name, Class<?>... parameters) {
        return type.isRecord()
                && Modifier.isFinal(objectMethod(type, name, parameters).getModifiers());
    }

    /** What a field that was not saved starts as. */
    public static @Nullable Object defaultOf(Class<?> type) {
        if (type.isPrimitive()) {
            return Array.get(Array.newInstance(type, 1), 0);
        }
        return type == Optional.class
                ? Optional.empty()
                : type == List.class || type == Collection.class
                        ? new ArrayList<>()
                        : type == Set.class ? new LinkedHashSet<>() : type == Map.class ? new LinkedHashMap<>() : null;
    }

    /**
     * A primitive array's first values, or all and then zeros. Only the typed methods spare clearing what they then
     * fill.
     */
    public static Object copyOf(Object array, int length) {
        if (array instanceof float[] floats) {
            return Arrays.copyOf(floats, length);
        }
        if (array instanceof int[] ints) {
            return Arrays.copyOf(ints, length);
        }
        if (array instanceof long[] longs) {
            return Arrays.copyOf(longs, length);
        }
        if (array instanceof double[] doubles) {
            return Arrays.copyOf(doubles, length);
        }
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, Math.min(length, Array.getLength(array)));
        return copy;
    }
}
