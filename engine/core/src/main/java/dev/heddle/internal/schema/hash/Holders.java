package dev.heddle.internal.schema.hash;

import java.util.Map;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens the JDK's small holders of other objects, for checksums and snapshots alike. */
public final class Holders {
    private Holders() {}

    /** What a map entry or an atomic reference of any kind holds, or null for any other value. */
    public static @Nullable Object @Nullable [] contentsOf(Object value) {
        if (value instanceof Map.Entry<?, ?> entry) {
            return new Object[] {entry.getKey(), entry.getValue()};
        }
        if (value instanceof AtomicReference<?> reference) {
            return new Object[] {reference.get()};
        }
        if (value instanceof AtomicMarkableReference<?> reference) {
            return new Object[] {reference.getReference(), reference.isMarked()};
        }
        if (value instanceof AtomicStampedReference<?> reference) {
            return new Object[] {reference.getReference(), reference.getStamp()};
        }
        return value instanceof AtomicReferenceArray<?> array
                ? IntStream.range(0, array.length()).mapToObj(array::get).toArray()
                : null;
    }
}
