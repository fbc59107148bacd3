package dev.heddle.internal.snapshot.frozen;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's containers that are saved with no codec. Files hold the names of the constants, which must never change.
 */
public enum Container {
    ARRAY_LIST(ArrayList.class),
    LINKED_LIST(LinkedList.class),
    COPY_ON_WRITE_LIST(CopyOnWriteArrayList.class),
    FIXED_SIZE_LIST(Arrays.asList().getClass()),
    UNMODIFIABLE_LIST(
            List.of().getClass(),
            List.of(0).getClass(),
            List.of(0, 0).subList(0, 1).getClass(),
            Collections.emptyList().getClass(),
            Collections.singletonList(0).getClass(),
            Collections.unmodifiableList(new ArrayList<>()).getClass(),
            Collections.unmodifiableList(new ArrayList<>()).getClass().getSuperclass()),
    ARRAY_DEQUE(ArrayDeque.class),
    PRIORITY_QUEUE(PriorityQueue.class),
    HASH_SET(HashSet.class),
    LINKED_HASH_SET(LinkedHashSet.class),
    TREE_SET(TreeSet.class),
    UNMODIFIABLE_SET(
            Set.of().getClass(),
            Set.of(0).getClass(),
            Collections.emptySet().getClass(),
            Collections.singleton(0).getClass(),
            Collections.unmodifiableSet(new HashSet<>()).getClass()),
    HASH_MAP(HashMap.class),
    CONCURRENT_HASH_MAP(ConcurrentHashMap.class),
    LINKED_HASH_MAP(LinkedHashMap.class),
    ACCESS_ORDERED_MAP,
    TREE_MAP(TreeMap.class),
    UNMODIFIABLE_MAP(
            Map.of().getClass(),
            Map.of(0, 0).getClass(),
            Collections.emptyMap().getClass(),
            Collections.singletonMap(0, 0).getClass(),
            Collections.unmodifiableMap(new HashMap<>()).getClass()),
    OPTIONAL(Optional.class);

    private static final Map<String, Container> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Container::name, container -> container));
    private static final Map<Class<?>, Container> BY_CLASS = Arrays.stream(values())
            .flatMap(container -> container.classes.stream().map(type -> Map.entry(type, container)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    @SuppressWarnings("ImmutableEnumChecker") // Both are immutable.
    private final Set<Class<?>> classes;

    @SuppressWarnings("ImmutableEnumChecker")
    final Form form = new Form(Form.Kind.CONTAINER, name());

    Container(Class<?>... classes) {
        this.classes = Set.copyOf(Arrays.asList(classes));
    }

    /** Null for a name that this version does not know. */
    public static @Nullable Container named(String name) {
        return BY_NAME.get(HashTables.withoutSize(name));
    }

    static @Nullable Container of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /** The kind of one instance of this container's class. */
    Container of(Object instance) {
        Comparator<?> order = instance instanceof TreeSet<?> set
                ? set.comparator()
                : instance instanceof TreeMap<?, ?> map
                        ? map.comparator()
                        : instance instanceof PriorityQueue<?> queue ? queue.comparator() : null;
        if (order != null && !order.equals(Comparator.naturalOrder())) {
            throw new Unfit(
                    "a " + instance.getClass().getSimpleName()
                            + " has a comparator, which cannot be saved. Make its elements Comparable, or add a codec for what holds it");
        }
        return instance instanceof LinkedHashMap<?, ?> map && isAccessOrdered(map) ? ACCESS_ORDERED_MAP : this;
    }

    /** A map does not tell, but its clone behaves alike. */
    @SuppressWarnings({"unchecked", "NonApiType"})
    private static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
        Map<Object, Object> probe = (Map<Object, Object>) map.clone();
        probe.clear();
        List.of(0, 1, 0).forEach(key -> probe.put(key, key));
        return probe.keySet().iterator().next().equals(1);
    }

    public boolean isMap() {
        return name().endsWith("_MAP");
    }

    /** Whether its order may come from hash codes, and so differ between equal runs. */
    public boolean isUnordered() {
        return this == HASH_SET
                || this == HASH_MAP
                || this == CONCURRENT_HASH_MAP
                || this == UNMODIFIABLE_SET
                || this == UNMODIFIABLE_MAP;
    }

    boolean comparesKeys() {
        return isMap() || name().endsWith("_SET") || this == PRIORITY_QUEUE;
    }

    /**
     * A new container of these elements, or keys and values in turns. A hash table gets so many buckets, unless that is
     * 0.
     */
    @SuppressWarnings({"JdkObsolete", "NullAway"}) // Each takes back the nulls that one of its class gave.
    Object build(List<@Nullable Object> parts, int buckets) {
        return switch (this) {
            case ARRAY_LIST -> new ArrayList<>(parts);
            case LINKED_LIST -> new LinkedList<>(parts);
            case COPY_ON_WRITE_LIST -> new CopyOnWriteArrayList<>(parts);
            case FIXED_SIZE_LIST -> Arrays.asList(parts.toArray());
            case UNMODIFIABLE_LIST -> parts.stream().toList();
            case ARRAY_DEQUE -> new ArrayDeque<>(parts);
            // They come in the order of the heap, so none moves and ties fall as they did.
            case PRIORITY_QUEUE -> fill(new PriorityQueue<>(), parts);
            case HASH_SET -> fill(buckets == 0 ? new HashSet<>() : HashTables.allocated(new HashSet<>(buckets)), parts);
            case LINKED_HASH_SET -> fill(new LinkedHashSet<>(), parts);
            case TREE_SET -> fill(new TreeSet<>(), parts);
            case UNMODIFIABLE_SET -> Collections.unmodifiableSet(fill(new LinkedHashSet<>(), parts));
            case HASH_MAP -> fill(buckets == 0 ? new HashMap<>() : HashTables.allocated(new HashMap<>(buckets)), parts);
            case CONCURRENT_HASH_MAP ->
                fill(
                        buckets == 0
                                ? new ConcurrentHashMap<>()
                                : HashTables.allocated(new ConcurrentHashMap<>(buckets - 1, 1)),
                        parts);
            case LINKED_HASH_MAP -> fill(new LinkedHashMap<>(), parts);
            case ACCESS_ORDERED_MAP -> fill(new LinkedHashMap<>(parts.size(), 0.75f, true), parts);
            case TREE_MAP -> fill(new TreeMap<>(), parts);
            case UNMODIFIABLE_MAP -> Collections.unmodifiableMap(fill(new LinkedHashMap<>(), parts));
            case OPTIONAL -> parts.stream().findFirst();
        };
    }

    static <C extends Collection<Object>> C fill(C collection, List<?> elements) {
        collection.addAll(elements);
        requireAllKept(collection.size(), elements.size());
        return collection;
    }

    static Map<Object, Object> fill(Map<Object, Object> map, List<?> keysAndValues) {
        for (int index = 0; index < keysAndValues.size(); index += 2) {
            map.put(keysAndValues.get(index), keysAndValues.get(index + 1));
        }
        requireAllKept(map.size(), keysAndValues.size() / 2);
        return map;
    }

    private static void requireAllKept(int kept, int saved) {
        if (kept != saved) {
            throw new Unfit("keys of a set or map that were different are now equal, so " + (saved - kept)
                    + " would be lost. Keep the fields that tell them apart");
        }
    }
}
