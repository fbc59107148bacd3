package dev.heddle.internal.schema;

import dev.heddle.internal.types.Keys;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a value can ever change, from what it holds now and not from its declared types. */
public final class Immutability {
    private final Predicate<Object> isTrusted;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private Immutability(Predicate<Object> isTrusted) {
        this.isTrusted = isTrusted;
    }

    /**
     * The class of a part that is not known to be immutable, or null if there is none. Trusted parts are not opened.
     */
    public static @Nullable Class<?> firstMutablePart(Object value, Predicate<Object> isTrusted) {
        return new Immutability(isTrusted).find(value);
    }

    private @Nullable Class<?> find(@Nullable Object value) {
        if (value == null
                || Leaves.isLeafOr(ValueType.Trait.IMMUTABLE, Keys.of(value))
                || isTrusted.test(value)
                || !seen.add(value)) {
            return null;
        }
        @Nullable Object[] parts = isImmutableHolder(value) ? Contents.of(value) : finalFieldsOf(value);
        if (parts == null) {
            return value.getClass();
        }
        return Arrays.stream(parts)
                .map(this::find)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** An unmodifiable view is not among them, since what it shows may change. */
    private static boolean isImmutableHolder(Object value) {
        return value instanceof Optional<?>
                || Stream.of("ImmutableCollections$", "Collections$Empty", "Collections$Singleton")
                        .anyMatch(family -> value.getClass().getName().startsWith("java.util." + family));
    }

    /** Null unless all its fields are final and can be read. */
    private static @Nullable Object @Nullable [] finalFieldsOf(Object value) {
        if (value.getClass().isArray()) {
            return null;
        }
        List<@Nullable Object> parts = new ArrayList<>();
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    continue;
                }
                if (!Modifier.isFinal(field.getModifiers()) || !field.trySetAccessible()) {
                    return value instanceof Record ? RecordType.of(type).valuesOf(value) : null;
                }
                try {
                    parts.add(field.get(value));
                } catch (IllegalAccessException impossible) {
                    throw new LinkageError(field + " was made accessible", impossible);
                }
            }
        }
        return parts.toArray();
    }
}
