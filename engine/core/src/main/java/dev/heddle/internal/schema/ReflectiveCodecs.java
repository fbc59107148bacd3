package dev.heddle.internal.schema;

import java.lang.reflect.Method;
import java.util.ArrayList;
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
        return new Codec(
                type,
                Object[].class,
                tuple -> getters.stream()
                        .map(getter -> call(() -> type.getMethod(getter).invoke(tuple)))
                        .toArray(),
                saved -> call(() -> type.getConstructor(parameters).newInstance((Object[]) saved)));
    }

    /** For an exported class of Heddle's whose {@code save} and {@code load} should not be exported with it. */
    static Object callHidden(Class<?> owner, String name, Object argument) {
        return call(() -> {
            Method method = owner.getDeclaredMethod(name, argument.getClass());
            method.setAccessible(true);
            return method.invoke(null, argument);
        });
    }

    private static <T> T call(Reflective<T> member) {
        try {
            return member.call();
        } catch (ReflectiveOperationException refused) {
            throw new IllegalArgumentException(Objects.requireNonNullElse(refused.getCause(), refused));
        }
    }
}
