package dev.heddle.internal.schema.frozen;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Saves and restores the table of a hash container, on which its order depends, now and as it grows.
 *
 * <p>Iteration goes bucket by bucket, and along the chain of each. So a table of the same size that is filled in the
 * order of iteration is the same table. The size is the option of the container's name: "5" stands for 2^5 buckets, and
 * "~5" for a map that was given that capacity and has not made its table yet. {@code OrderCheck} reports the tables for
 * which this is not enough.
 *
 * <p>Each instance serves one save or one restore.
 */
public final class HashTables {
    public static final float LOAD_FACTOR = 0.75f;

    private static final String NOT_YET_MADE = "~";
    private static final int MOST_BITS = 30;
    private static final int BUCKETS_PER_PART = 8;

    /**
     * A size may come from a file, so all tables together get only so many buckets that their entries do not justify.
     */
    private long spareBuckets = 1 << 20;

    /** The option for a HashMap or HashSet, or an empty one if its table will be of the default size. */
    static String optionOf(SerialForms.Table table, boolean isMap) {
        String bits = Integer.toString(Integer.numberOfTrailingZeros(table.buckets()));
        if (isMap && table.threshold() == 0 && table.buckets() > 1) {
            return "";
        }
        // Whether the table has been made matters only to putAll, which then sizes it by another rule.
        boolean isWaiting = isMap && table.loadFactor() == LOAD_FACTOR && table.threshold() == table.buckets();
        return isWaiting ? NOT_YET_MADE + bits : bits;
    }

    /** A concurrent table does not tell its size, but its spliterator halves it down to one bucket. */
    static String optionOf(Spliterator<?> keys) {
        int bits = 0;
        while (keys.trySplit() != null) {
            bits++;
        }
        return bits == 0 ? "" : Integer.toString(bits);
    }

    /** The number of buckets that an option stands for, or 0 for the default. */
    public static int bucketsIn(String option) {
        return option.isEmpty() ? 0 : 1 << Math.min(MOST_BITS, Integer.parseInt(option.replace(NOT_YET_MADE, "")));
    }

    /** Like {@link #bucketsIn}, but also 0 if there are too few spare buckets left. */
    public int grant(String option, int parts) {
        int buckets = bucketsIn(option);
        long unjustified = Math.max(0, buckets - (long) BUCKETS_PER_PART * Math.max(2, parts));
        if (unjustified > spareBuckets) {
            return 0;
        }
        spareBuckets -= unjustified;
        return buckets;
    }

    Set<Object> set(String option, List<?> elements) {
        int buckets = grant(option, elements.size());
        return Container.fill(buckets == 0 ? new HashSet<>() : new HashSet<>(buckets), elements);
    }

    /**
     * {@code put} grows a table as soon as it has too many entries, but {@code merge} and {@code compute} leave that to
     * the next call. So a map can be one entry over its limit, and only one of those methods can bring it there again.
     * They add at the head of a chain, which is where the first entry belongs.
     */
    Map<Object, Object> map(String option, List<?> parts) {
        int buckets = grant(option, parts.size());
        Map<Object, Object> map = buckets == 0 ? new HashMap<>() : new HashMap<>(buckets);
        if (buckets == 0 || option.startsWith(NOT_YET_MADE)) {
            return Container.fill(map, parts);
        }
        makeTable(map);
        if (parts.size() / 2 != (int) (buckets * LOAD_FACTOR) + 1) {
            return Container.fill(map, parts);
        }
        Container.fill(map, parts.subList(2, parts.size()));
        // The saved value may be null, which merge refuses.
        map.merge(parts.get(0), true, (old, unused) -> old);
        map.replace(parts.get(0), parts.get(1));
        Container.requireAllKept(map.size(), parts.size() / 2);
        return map;
    }

    ConcurrentHashMap<Object, Object> emptyConcurrentMap(String option, int parts) {
        int buckets = grant(option, parts);
        if (buckets == 0) {
            return new ConcurrentHashMap<>();
        }
        ConcurrentHashMap<Object, Object> map = new ConcurrentHashMap<>(buckets - 1, 1);
        makeTable(map);
        return map;
    }

    private static void makeTable(Map<Object, Object> empty) {
        empty.merge(0, 0, (old, unused) -> old);
        empty.remove(0);
    }
}
