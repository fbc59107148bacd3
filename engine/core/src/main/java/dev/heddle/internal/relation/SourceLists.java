package dev.heddle.internal.relation;

import dev.heddle.Entity;
import dev.heddle.internal.storage.Capacity;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.agrona.collections.Long2LongHashMap;

/**
 * For each target, its sources in the order of their linking. A source is in one list at most.
 *
 * <p>Each list is a ring of nodes that are linked both ways, so a source leaves it in constant time wherever it stands.
 * The nodes are places in a few arrays, whose length follows the number of links and not that of entities. Many threads
 * may read at once, while none changes it.
 */
final class SourceLists {
    private static final int NONE = -1;

    /** A list's length in the high half, and its first node in the low. */
    private final Long2LongHashMap listByTarget = new Long2LongHashMap(NONE);

    private final Long2LongHashMap nodeBySource = new Long2LongHashMap(NONE);
    private long[] sources = {};
    private int[] next = {};
    private int[] previous = {};
    private int nodes;

    /** The nodes that wait for reuse are chained through {@link #next}. */
    private int firstFree = NONE;

    int count(long target) {
        long list = listByTarget.get(keyOf(target));
        return list == NONE ? 0 : lengthOf(list);
    }

    /** The map cannot hold its mark for a missing value as a key. No entity has either id, so they may share a list. */
    private static long keyOf(long target) {
        return target == NONE ? NONE - 1 : target;
    }

    private static int lengthOf(long list) {
        return (int) (list >>> Integer.SIZE);
    }

    private void setList(long target, int length, int first) {
        if (length == 0) {
            listByTarget.remove(keyOf(target));
        } else {
            listByTarget.put(keyOf(target), (long) length << Integer.SIZE | first);
        }
    }

    /** The target must have a source. */
    long first(long target) {
        return sources[(int) listByTarget.get(keyOf(target))];
    }

    boolean contains(long source) {
        return nodeBySource.containsKey(source);
    }

    void forEach(long target, Consumer<? super Entity> action) {
        long list = listByTarget.get(keyOf(target));
        for (int left = list == NONE ? 0 : lengthOf(list), node = (int) list; left > 0; left--, node = next[node]) {
            action.accept(Entity.fromBits(sources[node]));
        }
    }

    long[] sourcesOf(long target) {
        long list = listByTarget.get(keyOf(target));
        long[] found = new long[list == NONE ? 0 : lengthOf(list)];
        for (int index = 0, node = (int) list; index < found.length; index++, node = next[node]) {
            found[index] = sources[node];
        }
        return found;
    }

    void add(long target, long source) {
        int node = newNode();
        sources[node] = source;
        nodeBySource.put(source, node);
        long list = listByTarget.get(keyOf(target));
        int first = list == NONE ? node : (int) list;
        int last = list == NONE ? node : previous[first];
        next[last] = node;
        previous[node] = last;
        next[node] = first;
        previous[first] = node;
        setList(target, list == NONE ? 1 : lengthOf(list) + 1, first);
    }

    private int newNode() {
        if (firstFree != NONE) {
            int node = firstFree;
            firstFree = next[node];
            return node;
        }
        if (nodes == sources.length) {
            int capacity = Capacity.atLeast(nodes + 1);
            next = Arrays.copyOf(next, capacity);
            previous = Arrays.copyOf(previous, capacity);
            sources = Arrays.copyOf(sources, capacity);
        }
        return nodes++;
    }

    void remove(long target, long source) {
        int node = (int) nodeBySource.remove(source);
        long list = listByTarget.get(keyOf(target));
        setList(target, lengthOf(list) - 1, (int) list == node ? next[node] : (int) list);
        next[previous[node]] = next[node];
        previous[next[node]] = previous[node];
        next[node] = firstFree;
        firstFree = node;
    }

    /** All sources, list by list. The targets are sorted, since the map's own order depends on its history. */
    long[] toArray() {
        return listByTarget.keySet().stream()
                .mapToLong(target -> target)
                .sorted()
                .flatMap(target -> LongStream.of(sourcesOf(target)))
                .toArray();
    }
}
