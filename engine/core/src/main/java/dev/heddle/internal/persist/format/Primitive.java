package dev.heddle.internal.persist.format;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of flat arrays, and how they move in bulk. Files hold the ordinals, which must never change. */
enum Primitive {
    BOOLEAN(boolean.class, 1),
    BYTE(byte.class, Byte.BYTES),
    SHORT(short.class, Short.BYTES),
    CHAR(char.class, Character.BYTES),
    INT(int.class, Integer.BYTES),
    LONG(long.class, Long.BYTES),
    FLOAT(float.class, Float.BYTES),
    DOUBLE(double.class, Double.BYTES);

    static final List<Primitive> ALL = List.of(values());

    final Class<?> type;
    final int bytes;

    Primitive(Class<?> type, int bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    static @Nullable Primitive named(String name) {
        for (Primitive primitive : ALL) {
            if (primitive.type.getName().equals(name)) {
                return primitive;
            }
        }
        return null;
    }

    static Primitive of(Object array) {
        return requireNonNull(named(array.getClass().getComponentType().getName()));
    }

    void put(ByteBuffer buffer, Object array, int from, int count) {
        int start = buffer.position();
        switch (this) {
            case BOOLEAN -> {
                for (int index = from; index < from + count; index++) {
                    buffer.put((byte) (((boolean[]) array)[index] ? 1 : 0));
                }
            }
            case BYTE -> buffer.put((byte[]) array, from, count);
            case SHORT -> buffer.asShortBuffer().put((short[]) array, from, count);
            case CHAR -> buffer.asCharBuffer().put((char[]) array, from, count);
            case INT -> buffer.asIntBuffer().put((int[]) array, from, count);
            case LONG -> buffer.asLongBuffer().put((long[]) array, from, count);
            case FLOAT -> buffer.asFloatBuffer().put((float[]) array, from, count);
            case DOUBLE -> buffer.asDoubleBuffer().put((double[]) array, from, count);
        }
        buffer.position(start + count * bytes);
    }

    void get(ByteBuffer buffer, Object array, int from, int count) throws Damaged {
        int start = buffer.position();
        switch (this) {
            case BOOLEAN -> {
                for (int index = from; index < from + count; index++) {
                    ((boolean[]) array)[index] = flag(buffer.get());
                }
            }
            case BYTE -> buffer.get((byte[]) array, from, count);
            case SHORT -> buffer.asShortBuffer().get((short[]) array, from, count);
            case CHAR -> buffer.asCharBuffer().get((char[]) array, from, count);
            case INT -> buffer.asIntBuffer().get((int[]) array, from, count);
            case LONG -> buffer.asLongBuffer().get((long[]) array, from, count);
            case FLOAT -> buffer.asFloatBuffer().get((float[]) array, from, count);
            case DOUBLE -> buffer.asDoubleBuffer().get((double[]) array, from, count);
        }
        buffer.position(start + count * bytes);
    }

    static boolean flag(byte value) throws Damaged {
        Damaged.require(value == 0 || value == 1, "a flag is neither 0 nor 1");
        return value == 1;
    }
}
