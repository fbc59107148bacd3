package dev.heddle.internal.schema.copy;

import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.types.Keys;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Enums, and their sets and maps, for code that knows the enum only at run time. */
final class Enums {
    /** Stands for any enum, where the compiler must be given one. */
    private enum Any {}

    private Enums() {}

    static Class<?> typeOf(EnumSet<?> set) {
        EnumSet<?> some = set.isEmpty() ? EnumSet.complementOf(set) : set;
        return some.stream()
                .findFirst()
                .map(Keys::of)
                .orElseThrow(() -> new ValueException("an EnumSet's enum has no constants. Use another set"));
    }

    /** An empty map does not tell its enum, but refuses the constants of all others. */
    static Class<?> typeOf(EnumMap<?, ?> map, Supplier<Stream<Class<?>>> candidates) {
        if (!map.isEmpty()) {
            return Keys.of(map.keySet().iterator().next());
        }
        return candidates
                .get()
                .filter(type -> type.isEnum()
                        && Arrays.stream(type.getEnumConstants()).limit(1).anyMatch(constant -> accepts(map, constant)))
                .findFirst()
                .orElseThrow(() -> new ValueException(
                        "an empty EnumMap does not tell its enum. Declare that in the builder's snapshotRules"));
    }

    @SuppressWarnings("unchecked") // The map checks its keys itself.
    private static boolean accepts(EnumMap<?, ?> map, Object constant) {
        try {
            ((Map<Object, Object>) (Map<?, ?>) map.clone()).put(constant, constant);
            return true;
        } catch (ClassCastException ofAnotherEnum) {
            return false;
        }
    }

    @SuppressWarnings("unchecked") // The set checks its elements itself.
    static Set<Object> newSet(Class<?> type) {
        return (Set<Object>) (Set<?>) EnumSet.noneOf((Class<Any>) type);
    }

    @SuppressWarnings("unchecked") // The map checks its keys itself.
    static Map<Object, Object> newMap(Class<?> type) {
        return (Map<Object, Object>) (Map<?, ?>) new EnumMap<>((Class<Any>) type);
    }

    @SuppressWarnings("unchecked") // The result is not used as an Any.
    static Object constant(Class<?> type, String name) {
        try {
            return Enums.<Any>valueOf((Class<Any>) type, name);
        } catch (IllegalArgumentException gone) {
            throw new ValueException(type.getName() + " has no constant " + name
                    + ". Say what it has become, with addFormerName in the builder's snapshotRules");
        }
    }

    private static <E extends Enum<E>> Object valueOf(Class<E> type, String name) {
        return Enum.valueOf(type, name);
    }
}
