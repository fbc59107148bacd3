package dev.heddle.model;

import dev.heddle.Entity;
import java.util.Random;

/** The types of a generated record's fields, other than records. */
enum Leaf {
    BOOLEAN(boolean.class),
    BYTE(byte.class),
    CHAR(char.class),
    SHORT(short.class),
    INT(int.class),
    LONG(long.class),
    FLOAT(float.class),
    DOUBLE(double.class),
    STRING(String.class),
    INTS(int[].class),
    STRINGS(String[].class),
    ENTITY(Entity.class);

    /** As integers and as the bits of floats and doubles: zeros of both signs, extremes, infinities and NaNs. */
    private static final long[] EDGES = {
        0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, 0x7FF0_0000_7F80_0000L
    };

    final Class<?> type;

    Leaf(Class<?> type) {
        this.type = type;
    }

    Class<?> columnType() {
        return this == ENTITY ? long[].class : type.arrayType();
    }

    Object randomValue(Random random) {
        if (!type.isPrimitive() && random.nextInt(4) == 0) {
            return null;
        }
        long bits = random.nextInt(3) == 0 ? EDGES[random.nextInt(EDGES.length)] : random.nextLong();
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(bits % 2 == 0);
            case BYTE -> Byte.valueOf((byte) bits);
            case CHAR -> Character.valueOf((char) bits);
            case SHORT -> Short.valueOf((short) bits);
            case INT -> Integer.valueOf((int) bits);
            case LONG -> Long.valueOf(bits);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            case STRING -> Long.toHexString(bits);
            case INTS -> new int[] {(int) bits};
            case STRINGS -> new String[] {Long.toHexString(bits), null};
            case ENTITY -> Entity.fromBits(bits);
        };
    }
}
