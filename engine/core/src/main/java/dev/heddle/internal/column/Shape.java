package dev.heddle.internal.column;

import java.util.List;

/** How a value maps onto numbered arrays, called slots. */
public sealed interface Shape {
    /** A primitive, or an object kept by reference. */
    record Leaf(Class<?> type, int slot) implements Shape {}

    /**
     * An {@code Entity}, as its bits. Null is 0 with a flag set: the flag is read only for 0, and bits that are written
     * through a column take effect.
     */
    record Id(int bitsSlot, int nullSlot) implements Shape {}

    /** A record. A nested one may be null, which {@code nullSlot} flags; the outermost has {@link #NEVER_NULL}. */
    record Group(Class<?> type, RecordAccess access, List<Shape> fields, int nullSlot) implements Shape {
        public static final int NEVER_NULL = -1;

        /** Whether building this record again, with those in it, is known to have no effect and never to fail. */
        public boolean isPure() {
            return access.isPure()
                    && fields.stream().allMatch(field -> !(field instanceof Group nested) || nested.isPure());
        }
    }
}
