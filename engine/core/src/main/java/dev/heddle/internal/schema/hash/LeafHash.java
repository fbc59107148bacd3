package dev.heddle.internal.schema.hash;

import dev.heddle.Entity;
import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.schema.ValueType;
import dev.heddle.internal.types.Keys;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Hashes the values that refer to no others that matter. */
public final class LeafHash {
    /** A shorter array or text, such as that of a UUID, is cheaper to hash again than to remember. */
    static final int LENGTH_WORTH_REMEMBERING = 48;

    /** The JDK's types that count by their text though they are not in {@link ValueType}, with their subtypes. */
    private static final List<Class<?>> OTHER_TEXTS = List.of(
            CharSequence.class, Number.class, Character.class, Class.class, URI.class, Path.class, StringJoiner.class);

    private static final ClassCache<Boolean> IS_ITS_TEXT = new ClassCache<>(LeafHash::isItsText);
    private static final ClassValue<Long> TYPE_HASHES = new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
            // A lambda's class is named anew in each process.
            return Hashes.then(0, type.isHidden() ? type.getNestHost().getName() : type.getName());
        }
    };

    private LeafHash() {}

    /** A hash of a type's name. */
    public static long ofType(Class<?> type) {
        return TYPE_HASHES.get(type);
    }

    /** The hash, or empty if the value has parts. That of a long array or text is also put among the large objects. */
    static OptionalLong hash(@Nullable Object value, Map<Object, Long> largeObjects) {
        if (value == null) {
            return OptionalLong.of(0);
        }
        long type = ofType(Keys.of(value));
        if (value instanceof Float || value instanceof Double) {
            return OptionalLong.of(Hashes.then(type, Double.doubleToLongBits(((Number) value).doubleValue())));
        }
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return OptionalLong.of(Hashes.then(type, ((Number) value).longValue()));
        }
        if (value instanceof Entity entity) {
            return OptionalLong.of(Hashes.then(type, entity.bits()));
        }
        if (value instanceof Enum<?> constant) {
            return OptionalLong.of(Hashes.then(type, constant.name()));
        }
        if (value.getClass().isArray() && value.getClass().getComponentType().isPrimitive()) {
            return remembered(value, ofPrimitives(type, value), Array.getLength(value), largeObjects);
        }
        if (value.getClass() == Random.class) {
            return OptionalLong.of(ofPrimitives(type, stateOf((Random) value)));
        }
        if (value instanceof String
                || value instanceof Boolean
                || (Parts.isPlatform(value.getClass()) && IS_ITS_TEXT.get(value.getClass()))) {
            String text = value.toString();
            return remembered(value, Hashes.then(type, text), text.length(), largeObjects);
        }
        return OptionalLong.empty();
    }

    private static OptionalLong remembered(Object value, long hash, int length, Map<Object, Long> largeObjects) {
        if (length >= LENGTH_WORTH_REMEMBERING) {
            largeObjects.put(value, hash);
        }
        return OptionalLong.of(hash);
    }

    private static boolean isItsText(Class<?> type) {
        if (ValueType.of(type) != null) {
            return !ValueType.has(type, ValueType.Trait.BY_PARTS);
        }
        return OTHER_TEXTS.stream().anyMatch(text -> text.isAssignableFrom(type))
                || (type.getPackageName().matches("java\\.time(\\.chrono)?") && !Clock.class.isAssignableFrom(type));
    }

    private static long ofPrimitives(long type, Object array) {
        int length = Array.getLength(array);
        long hash = Hashes.then(type, length);
        for (int index = 0; index < length; index++) {
            hash = Hashes.then(hash, Hashes.bitsAt(array, index));
        }
        return hash;
    }

    /** Its serialized form is the one way to see a generator's state without changing it. Nothing is read back. */
    private static byte[] stateOf(Random random) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(random);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }
}
