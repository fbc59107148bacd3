package dev.heddle.internal.schema.hash;

import dev.heddle.internal.schema.Types;
import java.lang.reflect.Field;

/** What {@link LeafHash} gives for the boxes of one primitive type, without making any. */
public final class PrimitiveHash {
    private static final long OF_TRUE = Hashes.then(LeafHash.ofType(Boolean.class), "true");
    private static final long OF_FALSE = Hashes.then(LeafHash.ofType(Boolean.class), "false");

    private final Class<?> type;
    private final long start;

    public PrimitiveHash(Class<?> type) {
        this.type = type;
        long box = LeafHash.ofType(Types.boxed(type));
        // A character counts as a text of length 1.
        start = type == char.class ? Hashes.then(box, 1) : box;
    }

    long ofField(Field field, Object owner) throws IllegalAccessException {
        if (type == boolean.class) {
            return field.getBoolean(owner) ? OF_TRUE : OF_FALSE;
        }
        return Hashes.then(
                start,
                type == float.class || type == double.class
                        ? Double.doubleToLongBits(field.getDouble(owner))
                        : field.getLong(owner));
    }

    /** Fills in the hashes of a stretch of an array. */
    public void ofRows(long[] hashes, Object array, int from, int rows) {
        if (array instanceof boolean[] flags) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = flags[from + row] ? OF_TRUE : OF_FALSE;
            }
            return;
        }
        if (array instanceof float[] floats) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = Double.doubleToLongBits(floats[from + row]);
            }
        } else {
            RowHashes.bits(hashes, 0, array, from, rows);
        }
        RowHashes.start(hashes, start, hashes, rows);
    }
}
