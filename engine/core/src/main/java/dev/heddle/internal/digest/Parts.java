package dev.heddle.internal.digest;

import dev.heddle.internal.column.ClassCache;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What a value is made of. Collections count by their elements, whatever their class, and other objects by their fields.
 *
 * @param kind a hash of what sort of value it is
 * @param ordered false where the order of the parts comes from hash codes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Parts(long kind, boolean ordered, @Nullable Object[] values) {
    private static final ClassCache<Field[]> FIELDS = new ClassCache<>(Parts::fieldsOf);

    static Parts of(Object value) {
        if (value instanceof Object[] array) {
            return new Parts(Leaves.ofType(Object[].class), true, array);
        }
        if (value instanceof Collection<?> collection) {
            boolean ordered = value instanceof List<?>
                    || value instanceof Deque<?>
                    || value instanceof LinkedHashSet<?>
                    || (value instanceof Queue<?> && !(value instanceof PriorityQueue<?>));
            return new Parts(Leaves.ofType(Collection.class), ordered, collection.toArray());
        }
        if (value instanceof Map<?, ?> map) {
            Object[] entries = map.entrySet().stream()
                    .map(entry -> new Object[] {entry.getKey(), entry.getValue()})
                    .toArray();
            return new Parts(Leaves.ofType(Map.class), value instanceof LinkedHashMap<?, ?>, entries);
        }
        if (value instanceof Optional<?> optional) {
            return new Parts(
                    Leaves.ofType(Optional.class), true, optional.stream().toArray());
        }
        if (value instanceof AtomicReference<?> reference) {
            return new Parts(Leaves.ofType(AtomicReference.class), true, new Object[] {reference.get()});
        }
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.limit()];
            buffer.get(0, bytes);
            return new Parts(Leaves.ofType(ByteBuffer.class), true, new Object[] {buffer.position(), bytes});
        }
        return new Parts(Leaves.ofType(value.getClass()), true, fieldValues(value));
    }

    private static @Nullable Object[] fieldValues(Object value) {
        Field[] fields = FIELDS.get(value.getClass());
        Object[] values = new Object[fields.length];
        try {
            for (int index = 0; index < fields.length; index++) {
                values[index] = fields[index].get(value);
            }
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("A field that was made accessible is not", impossible);
        }
        return values;
    }

    private static Field[] fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null && !isOpaque(owner); owner = owner.getSuperclass()) {
            Arrays.stream(owner.getDeclaredFields())
                    .filter(field -> !field.isSynthetic()
                            && (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .sorted(Comparator.comparing(Field::getName))
                    .forEach(fields::add);
        }
        if (!fields.stream().allMatch(Field::trySetAccessible)) {
            throw new IllegalStateException("The fields of " + type.getName() + " are hidden, so no checksum can cover"
                    + " them. Open their package to dev.heddle.core, or mark the field that holds one as transient.");
        }
        return fields.toArray(Field[]::new);
    }

    /** Threads, sockets, lambdas and the engine's own machinery are not simulation state. */
    private static boolean isOpaque(Class<?> type) {
        String name = type.getName();
        return isPlatform(type)
                || type.isHidden()
                || name.startsWith("dev.heddle.internal.")
                || name.startsWith("dev.heddle.app.");
    }

    static boolean isPlatform(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }
}
