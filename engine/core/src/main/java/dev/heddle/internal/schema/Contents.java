package dev.heddle.internal.schema;

import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TimeZone;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens the JDK's collections and holders, for every walk over a live value. */
public final class Contents {
    private Contents() {}

    /**
     * The elements of a collection, the keys and values of a map in turns, or what an {@code Optional}, a map entry or
     * an atomic reference of any kind holds. It is null for any other value.
     */
    public static @Nullable Object @Nullable [] of(Object value) {
        if (value instanceof Collection<?> elements) {
            return elements.toArray();
        }
        if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> parts = new ArrayList<>(2 * map.size());
            map.forEach((key, held) -> Collections.addAll(parts, key, held));
            return parts.toArray();
        }
        if (value instanceof Optional<?> optional) {
            return optional.stream().toArray();
        }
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

    /** Like {@link #of}, and also the parts of Kotlin's pairs and triples. */
    public static @Nullable Object @Nullable [] withTuples(Object value) {
        Codec tuple = value instanceof Collection<?> ? null : ReflectiveCodecs.ofKotlin(value.getClass());
        return tuple == null ? of(value) : (Object[]) tuple.standInFor(value);
    }

    /** Null for natural order, and for a container that is not sorted. */
    public static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        if (container instanceof PriorityQueue<?> queue) {
            return queue.comparator();
        }
        return container instanceof PriorityBlockingQueue<?> queue ? queue.comparator() : null;
    }

    /** The state of the JDK's values whose text is rounded, incomplete or depends on the locale. */
    public static Object @Nullable [] figuresOf(Object value) {
        if (value instanceof IntSummaryStatistics all) {
            return new Object[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()};
        }
        if (value instanceof LongSummaryStatistics all) {
            return new Object[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()};
        }
        if (value instanceof DoubleSummaryStatistics all) {
            return new Object[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()};
        }
        if (value instanceof Calendar calendar) {
            // Asking for the time makes a calendar recompute its fields.
            Calendar copy = (Calendar) calendar.clone();
            copy.setLenient(true);
            return new Object[] {copy.getTimeInMillis(), copy.getTimeZone()};
        }
        if (value instanceof TimeZone zone) {
            return new Object[] {zone.getID()};
        }
        return value instanceof Pattern pattern ? new Object[] {pattern.pattern(), pattern.flags()} : null;
    }
}
