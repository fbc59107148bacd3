package dev.heddle.internal.schema;

import dev.heddle.internal.codegen.ClassCache;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The codecs that cannot call their classes directly. Heddle does not depend on Kotlin, so each of those is made from
 * the class that an app shows it, and uses only that class's public members.
 */
final class ReflectiveCodecs {
    private interface Reflective<T> {
        T call() throws ReflectiveOperationException;
    }

    private static final Map<String, List<String>> GETTERS_OF_TUPLES = Map.of(
            "kotlin.Pair", List.of("getFirst", "getSecond"),
            "kotlin.Triple", List.of("getFirst", "getSecond", "getThird"));

    private static final ClassCache<Method> SAVES = new ClassCache<>(type -> hidden(type, "save", type));
    private static final ClassCache<Method> LOADS = new ClassCache<>(type -> hidden(type, "load", long[].class));

    private ReflectiveCodecs() {}

    static @Nullable Codec ofKotlin(Class<?> type) {
        if (type.getName().equals("kotlin.collections.ArrayDeque")) {
            return new Codec(
                    type,
                    Object.class,
                    deque -> new ArrayList<>((Collection<?>) deque),
                    saved -> call(() -> type.getConstructor(Collection.class).newInstance(saved)));
        }
        List<String> getters = GETTERS_OF_TUPLES.get(type.getName());
        if (getters == null) {
            return null;
        }
        Class<?>[] parameters =
                Collections.nCopies(getters.size(), Object.class).toArray(Class<?>[]::new);
        List<Method> methods =
                getters.stream().map(name -> call(() -> type.getMethod(name))).toList();
        return new Codec(
                type,
                Object[].class,
                tuple -> {
                    Object[] parts = new Object[methods.size()];
                    Arrays.setAll(parts, index -> call(() -> methods.get(index).invoke(tuple)));
                    return parts;
                },
                saved -> call(() -> type.getConstructor(parameters).newInstance((Object[]) saved)));
    }

    /** For an exported class of Heddle's whose {@code save} and {@code load} should not be exported with it. */
    static Object saveHidden(Object value) {
        return call(() -> SAVES.get(value.getClass()).invoke(null, value));
    }

    static Object loadHidden(Class<?> type, Object saved) {
        return call(() -> LOADS.get(type).invoke(null, saved));
    }

    private static Method hidden(Class<?> owner, String name, Class<?> parameter) {
        Method method = call(() -> owner.getDeclaredMethod(name, parameter));
        method.setAccessible(true);
        return method;
    }

    private static <T> T call(Reflective<T> member) {
        try {
            return member.call();
        } catch (ReflectiveOperationException refused) {
            throw new IllegalArgumentException(Objects.requireNonNullElse(refused.getCause(), refused));
        }
    }
}
