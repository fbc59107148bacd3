package dev.heddle.internal.schema.hash;

import dev.heddle.Entity;
import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.schema.Contents;
import dev.heddle.internal.schema.RecordType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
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
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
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

    /** The types that count in a way of their own, and that a class outside the JDK can be or extend. */
    private static final List<Class<?>> NOT_BY_FIELDS = List.of(
            Entity.class,
            Enum.class,
            Collection.class,
            Map.class,
            Map.Entry.class,
            AtomicReference.class,
            AtomicMarkableReference.class,
            AtomicStampedReference.class,
            AtomicReferenceArray.class,
            Date.class,
            Parts.class);

    /** What the hashes of the parts are added to. */
    long start() {
        return Hashes.then(kind, values.length);
    }

    long then(long hash, long part) {
        return ordered ? Hashes.then(hash, part) : hash + Hashes.mix(part + Hashes.GAMMA);
    }

    /** The fields whose values are the parts of every object of a class, or null if that is not so. */
    static Field @Nullable [] fieldsIfPlain(Class<?> type) {
        for (Class<?> special : NOT_BY_FIELDS) {
            if (special.isAssignableFrom(type)) {
                return null;
            }
        }
        return type.isArray() || isPlatform(type) ? null : FIELDS.get(type);
    }

    @SuppressWarnings("JavaUtilDate") // Users may hold one.
    static Parts of(Object value) {
        if (value instanceof Object[] array) {
            return new Parts(LeafHash.ofType(Object[].class), true, array);
        }
        if (value instanceof Collection<?> collection) {
            boolean ordered = value instanceof List<?>
                    || value instanceof Deque<?>
                    || value instanceof LinkedHashSet<?>
                    || value instanceof CopyOnWriteArraySet<?>
                    || (value instanceof Queue<?> && !(value instanceof PriorityQueue<?>));
            return withOwnFields(value, new Parts(kindOf(Collection.class, value), ordered, collection.toArray()));
        }
        if (value instanceof Map<?, ?> map) {
            List<Object> entries = new ArrayList<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.add(new Object[] {entry.getKey(), entry.getValue()});
            }
            return withOwnFields(
                    value,
                    new Parts(kindOf(Map.class, value), value instanceof LinkedHashMap<?, ?>, entries.toArray()));
        }
        @Nullable Object[] held = Contents.of(value);
        if (held != null) {
            Class<?> kind = value instanceof Map.Entry<?, ?>
                    ? Map.Entry.class
                    : value instanceof AtomicReference<?> ? AtomicReference.class : value.getClass();
            return new Parts(LeafHash.ofType(kind), true, held);
        }
        @Nullable Object[] figures = isPlatform(value.getClass()) ? Contents.figuresOf(value) : null;
        if (figures != null) {
            return new Parts(LeafHash.ofType(value.getClass()), true, figures);
        }
        if (value instanceof Date date) {
            return new Parts(LeafHash.ofType(Date.class), true, new Object[] {date.getTime()});
        }
        if (value instanceof Parts parts) {
            return parts;
        }
        if (value instanceof Buffer buffer) {
            long[] bits = new long[buffer.limit()];
            Arrays.setAll(bits, index -> bitsAt(buffer, index));
            return new Parts(LeafHash.ofType(Buffer.class), true, new Object[] {buffer.position(), bits});
        }
        return new Parts(LeafHash.ofType(value.getClass()), true, fieldValues(value));
    }

    /** Reads a buffer without moving it. A {@code CharBuffer} never gets here, because it is text. */
    private static long bitsAt(Buffer buffer, int index) {
        if (buffer instanceof FloatBuffer floats) {
            return Float.floatToIntBits(floats.get(index));
        }
        if (buffer instanceof DoubleBuffer doubles) {
            return Double.doubleToLongBits(doubles.get(index));
        }
        if (buffer instanceof LongBuffer longs) {
            return longs.get(index);
        }
        if (buffer instanceof IntBuffer ints) {
            return ints.get(index);
        }
        return buffer instanceof ShortBuffer shorts ? shorts.get(index) : ((ByteBuffer) buffer).get(index);
    }

    /**
     * The same elements make another value if they are sorted by another of the JDK's orders, or if there is a bound.
     */
    private static long kindOf(Class<?> family, Object container) {
        long kind = LeafHash.ofType(family);
        Comparator<?> order = Contents.comparatorOf(container);
        if (order != null && (order.equals(Comparator.reverseOrder()) || order.equals(String.CASE_INSENSITIVE_ORDER))) {
            return Hashes.then(kind, LeafHash.ofType(order.getClass()));
        }
        return container instanceof BlockingQueue<?> queue
                        && (long) queue.size() + queue.remainingCapacity() < Integer.MAX_VALUE
                ? Hashes.then(kind, queue.remainingCapacity())
                : kind;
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
        return new Parts(
                LeafHash.ofType(collection.getClass()), true, new Object[] {elements, fieldValues(collection)});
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
            (owner.isRecord() ? RecordType.of(owner).fields() : List.of(owner.getDeclaredFields()))
                    .stream()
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
