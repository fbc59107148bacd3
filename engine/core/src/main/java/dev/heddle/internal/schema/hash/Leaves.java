package dev.heddle.internal.schema.hash;

import dev.heddle.Entity;
import dev.heddle.internal.types.Keys;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.BitSet;
import java.util.Currency;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Hashes the values that refer to no others that matter. */
final class Leaves {
    private static final ClassValue<Long> TYPE_HASHES = new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
            // A lambda's class is named anew in each process.
            return Hashes.then(0, type.isHidden() ? type.getNestHost().getName() : type.getName());
        }
    };

    private Leaves() {}

    static long ofType(Class<?> type) {
        return TYPE_HASHES.get(type);
    }

    /** The hash, or empty if the value has parts. */
    static OptionalLong hash(@Nullable Object value) {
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
            return OptionalLong.of(ofPrimitives(type, value));
        }
        if (value.getClass() == Random.class) {
            return OptionalLong.of(ofPrimitives(type, stateOf((Random) value)));
        }
        return isItsText(value) ? OptionalLong.of(Hashes.then(type, value.toString())) : OptionalLong.empty();
    }

    /** Whether hashing a leaf may take long. */
    static boolean mayBeLarge(Object leaf) {
        if (leaf instanceof CharSequence text) {
            return text.length() >= ValueHash.PARTS_WORTH_REMEMBERING;
        }
        return leaf.getClass().isArray()
                ? Array.getLength(leaf) >= ValueHash.PARTS_WORTH_REMEMBERING
                : leaf instanceof BitSet
                        || leaf instanceof BigInteger
                        || leaf instanceof BigDecimal
                        || leaf instanceof AtomicIntegerArray
                        || leaf instanceof AtomicLongArray;
    }

    private static boolean isItsText(Object value) {
        return Parts.isPlatform(value.getClass())
                && (value instanceof CharSequence
                        || value instanceof Boolean
                        || value instanceof Character
                        || value instanceof Number
                        || value instanceof AtomicBoolean
                        || value instanceof Class<?>
                        || value instanceof UUID
                        || value instanceof BitSet
                        || value instanceof URI
                        || value instanceof Path
                        || value instanceof Locale
                        || value instanceof Currency
                        || value instanceof MathContext
                        || value instanceof StringJoiner
                        || value.getClass().getPackageName().equals("java.time.chrono")
                        || value instanceof OptionalInt
                        || value instanceof OptionalLong
                        || value instanceof OptionalDouble
                        || value instanceof AtomicIntegerArray
                        || value instanceof AtomicLongArray
                        || (value.getClass().getPackageName().equals("java.time") && !(value instanceof Clock)));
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
