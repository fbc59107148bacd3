package dev.heddle.internal.storage;

import java.util.List;

/**
 * Which ids come next. An id is a generation from 1 in its high 32 bits, and a slot below {@code usedSlots} in the low.
 * No slot is in more than one of the tables, the free ids and the runs.
 *
 * @param free taken first, from the end
 * @param runs taken next, from the end
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record FreeIds(int usedSlots, long[] free, List<Run> runs) {
    /** Low enough that no count of rows, or of values in a command buffer, overflows. */
    public static final int MAX_SLOTS = 1 << 29;

    /** One or more free ids of one generation, in adjacent slots. */
    public record Run(long firstId, int length) {}
}
