package dev.heddle.internal.snapshot.frozen;

import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.regex.Pattern;

/**
 * The size of a hash container's table, on which its order depends, now and as it grows. It is saved after the
 * container's name, as in "HASH_MAP/5" for 2^5 buckets. Each instance serves one restore.
 */
final class HashTables {
    private static final Pattern SIZED = Pattern.compile("[A-Z_]+/[0-9]{1,2}");
    private static final int MOST_BITS = 30;
    private static final int BUCKETS_PER_ENTRY = 8;

    /**
     * A size may come from a file, so all tables together get only so many buckets that their entries do not justify.
     */
    private long spareBuckets = 1 << 20;

    /** A table does not tell its size, but its spliterator halves it down to one bucket. */
    static Form formOf(Container container, Object instance) {
        if (container != Container.HASH_SET
                && container != Container.HASH_MAP
                && container != Container.CONCURRENT_HASH_MAP) {
            return container.form;
        }
        Spliterator<?> rest = (instance instanceof Map<?, ?> map ? map.keySet() : (Set<?>) instance).spliterator();
        int bits = 0;
        while (rest.trySplit() != null) {
            bits++;
        }
        return bits == 0 ? container.form : new Form(Form.Kind.CONTAINER, container.name() + "/" + bits);
    }

    static String withoutSize(String name) {
        return name.indexOf('/') >= 0 && SIZED.matcher(name).matches() ? name.substring(0, name.indexOf('/')) : name;
    }

    /** The number of buckets for a saved container, or 0 for the default. */
    int bucketsFor(Form form, int entries) {
        int slash = form.type().indexOf('/');
        int buckets = slash < 0
                ? 0
                : 1 << Math.min(MOST_BITS, Integer.parseInt(form.type().substring(slash + 1)));
        long unjustified = Math.max(0, buckets - (long) BUCKETS_PER_ENTRY * Math.max(2, entries));
        if (unjustified > spareBuckets) {
            return 0;
        }
        spareBuckets -= unjustified;
        return buckets;
    }

    /** Makes an empty container allocate its table, so that the next snapshot finds that size again. */
    static Map<Object, Object> allocated(Map<Object, Object> map) {
        map.put(0, 0);
        map.remove(0);
        return map;
    }

    static Set<Object> allocated(Set<Object> set) {
        set.add(0);
        set.remove(0);
        return set;
    }
}
