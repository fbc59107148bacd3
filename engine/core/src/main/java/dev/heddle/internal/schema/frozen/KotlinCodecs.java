package dev.heddle.internal.schema.frozen;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The codecs for Kotlin's values. Heddle does not depend on Kotlin, so each is made from the class that an app shows
 * it, and uses only that class's public members. {@link Container} has Kotlin's read-only collections.
 */
final class KotlinCodecs {
    private interface Reflective<T> {
        T call() throws ReflectiveOperationException;
    }

    private static final Map<String, List<String>> GETTERS_OF_TUPLES = Map.of(
            "kotlin.Pair", List.of("getFirst", "getSecond"),
            "kotlin.Triple", List.of("getFirst", "getSecond", "getThird"));

    private KotlinCodecs() {}

    static <T> @Nullable Codec<T, ?> of(Class<T> type) {
        if (type.getName().equals("kotlin.collections.ArrayDeque")) {
            return new Codec<>(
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
        return new Codec<>(
                type,
                Object[].class,
                tuple -> getters.stream()
                        .map(getter -> call(() -> type.getMethod(getter).invoke(tuple)))
                        .toArray(),
                saved -> call(() -> type.getConstructor(parameters).newInstance(saved)));
    }

    private static <T> T call(Reflective<T> member) {
        try {
            return member.call();
        } catch (ReflectiveOperationException unexpected) {
            throw new IllegalArgumentException(unexpected);
        }
    }
}
