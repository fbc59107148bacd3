package dev.heddle.internal.checksum;

import dev.heddle.internal.codegen.ClassCache;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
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
 * What a value is made of. Collections count by their elements, whatever their class, and other objects by their
 * fields.
 *
 * @param kind a hash of what sort of value it is
 * @param ordered false where the order of the parts comes from hash codes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Parts(long kind, boolean ordered, @Nullable Object[] values) {
    private static final ClassCache<Field[]> FIELDS = new ClassCache<>(Parts::fieldsOf);

    @SuppressWarnings("JavaUtilDate") // Users may hold one.
    static Parts of(Object value) {
        if (value instanceof Object[] array) {
            return new Parts(Leaves.ofType(Object[].class), true, array);
        }
        if (value instanceof Collection<?> collection) {
            boolean ordered = value instanceof List<?>
                    || value instanceof Deque<?>
                    || value instanceof LinkedHashSet<?>
                    || (value instanceof Queue<?> && !(value instanceof PriorityQueue<?>));
            return withOwnFields(value, new Parts(Leaves.ofType(Collection.class), ordered, collection.toArray()));
        }
        if (value instanceof Map<?, ?> map) {
            Object[] entries = map.entrySet().stream()
                    .map(entry -> new Object[] {entry.getKey(), entry.getValue()})
                    .toArray();
            return withOwnFields(
                    value, new Parts(Leaves.ofType(Map.class), value instanceof LinkedHashMap<?, ?>, entries));
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return new Parts(Leaves.ofType(Map.Entry.class), true, new Object[] {entry.getKey(), entry.getValue()});
        }
        if (value instanceof Date date) {
            return new Parts(Leaves.ofType(Date.class), true, new Object[] {date.getTime()});
        }
        if (value instanceof Parts parts) {
            return parts;
        }
        if (value instanceof Optional<?> optional) {
            return new Parts(
                    Leaves.ofType(Optional.class), true, optional.stream().toArray());
        }
        if (value instanceof AtomicReference<?> reference) {
            return new Parts(Leaves.ofType(AtomicReference.class), true, new Object[] {reference.get()});
        }
        if (value instanceof Buffer buffer) {
            return new Parts(
                    Leaves.ofType(Buffer.class), true, new Object[] {buffer.position(), Buffers.contentsOf(buffer)});
        }
        return new Parts(Leaves.ofType(value.getClass()), true, fieldValues(value));
    }

    /**
     * A subclass of a ready-made collection adds state of its own; other collections' fields are only their workings.
     */
    private static Parts withOwnFields(Object collection, Parts elements) {
        Class<?> base = collection.getClass();
        while (!isPlatform(base)) {
            base = base.getSuperclass();
        }
        if (base == collection.getClass() || base == Object.class || Modifier.isAbstract(base.getModifiers())) {
            return elements;
        }
        return new Parts(Leaves.ofType(collection.getClass()), true, new Object[] {elements, fieldValues(collection)});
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
