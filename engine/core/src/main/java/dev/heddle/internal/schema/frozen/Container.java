package dev.heddle.internal.schema.frozen;

import dev.heddle.internal.schema.Contents;
import dev.heddle.internal.schema.ValueException;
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
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The containers that are saved by their elements. Files hold the names of the constants, which must never change.
 *
 * <p>A saved name may end with a slash and an option: the size of a hash table, the order of a sorted container, or the
 * capacity of a blocking queue. Classes are listed by name, since Kotlin's may be absent.
 */
@SuppressWarnings("JdkObsolete") // Users may hold them.
public enum Container {
    ARRAY_LIST(ArrayList.class),
    LINKED_LIST(LinkedList.class),
    COPY_ON_WRITE_LIST(CopyOnWriteArrayList.class),
    VECTOR(Vector.class),
    STACK(Stack.class),
    FIXED_SIZE_LIST(Arrays.asList().getClass()),
    /** A list that {@code List.copyOf} does not copy, so that records which call it still share the list. */
    IMMUTABLE_LIST(List.of().getClass(), List.of(0).getClass()),
    UNMODIFIABLE_LIST(
            List.of("kotlin.collections.EmptyList", "kotlin.collections.builders.ListBuilder"),
            List.of(0, 0).subList(0, 1).getClass(),
            Collections.emptyList().getClass(),
            Collections.singletonList(0).getClass(),
            Collections.nCopies(2, 0).getClass()),
    ARRAY_DEQUE(ArrayDeque.class),
    CONCURRENT_QUEUE(ConcurrentLinkedQueue.class),
    CONCURRENT_DEQUE(ConcurrentLinkedDeque.class),
    BLOCKING_QUEUE(LinkedBlockingQueue.class),
    BLOCKING_DEQUE(LinkedBlockingDeque.class),
    PRIORITY_QUEUE(PriorityQueue.class),
    BLOCKING_PRIORITY_QUEUE(PriorityBlockingQueue.class),
    HASH_SET(HashSet.class),
    CONCURRENT_HASH_SET(ConcurrentHashMap.KeySetView.class),
    LINKED_HASH_SET(LinkedHashSet.class),
    COPY_ON_WRITE_SET(CopyOnWriteArraySet.class),
    TREE_SET(TreeSet.class),
    SKIP_LIST_SET(ConcurrentSkipListSet.class),
    UNMODIFIABLE_SET(
            List.of("kotlin.collections.EmptySet", "kotlin.collections.builders.SetBuilder"),
            Set.of().getClass(),
            Set.of(0).getClass(),
            Collections.emptySet().getClass(),
            Collections.singleton(0).getClass()),
    HASH_MAP(HashMap.class),
    CONCURRENT_HASH_MAP(ConcurrentHashMap.class),
    LINKED_HASH_MAP(LinkedHashMap.class),
    ACCESS_ORDERED_MAP,
    TREE_MAP(TreeMap.class),
    SKIP_LIST_MAP(ConcurrentSkipListMap.class),
    UNMODIFIABLE_MAP(
            List.of("kotlin.collections.EmptyMap", "kotlin.collections.builders.MapBuilder"),
            Map.of().getClass(),
            Map.of(0, 0).getClass(),
            Collections.emptyMap().getClass(),
            Collections.singletonMap(0, 0).getClass()),
    OPTIONAL(Optional.class);

    /**
     * Nothing else can hold one of these, so the view around it is saved as a copy again, and not as a {@link View}.
     */
    private static final class PrivateSet extends LinkedHashSet<Object> {
        private static final long serialVersionUID = 1L;
    }

    private static final class PrivateMap extends LinkedHashMap<Object, Object> {
        private static final long serialVersionUID = 1L;
    }

    private static final Map<String, Comparator<?>> ORDERS =
            Map.of("REVERSE", Comparator.reverseOrder(), "IGNORING_CASE", String.CASE_INSENSITIVE_ORDER);
    private static final Pattern NAME =
            Pattern.compile("[A-Z_]+(/(~?[0-9]{1,10}|" + String.join("|", ORDERS.keySet()) + "))?");
    private static final Map<String, Container> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Container::name, container -> container));
    private static final Map<String, Container> BY_CLASS = Arrays.stream(values())
            .flatMap(container -> container.classes.stream().map(type -> Map.entry(type, container)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    @SuppressWarnings("ImmutableEnumChecker") // Both are immutable.
    private final Set<String> classes;

    @SuppressWarnings("ImmutableEnumChecker")
    public final Form form = new Form(Form.Kind.CONTAINER, name(), List.of(), this);

    private final boolean isMap = name().endsWith("_MAP");
    private final boolean comparesKeys = isMap || name().endsWith("_SET") || name().endsWith("PRIORITY_QUEUE");

    Container(Class<?>... classes) {
        this(List.of(), classes);
    }

    Container(List<String> kotlinClasses, Class<?>... classes) {
        this.classes = Stream.concat(
                        kotlinClasses.stream(), Arrays.stream(classes).map(Class::getName))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Whether this version knows a saved name. */
    public static boolean isKnown(String name) {
        return NAME.matcher(name).matches() && named(name) != null;
    }

    static @Nullable Container named(String name) {
        int slash = name.indexOf('/');
        return BY_NAME.get(slash < 0 ? name : name.substring(0, slash));
    }

    /** What follows the slash, or an empty string. */
    public static String optionIn(Form form) {
        int slash = form.type().indexOf('/');
        return slash < 0 ? "" : form.type().substring(slash + 1);
    }

    public static @Nullable Container of(Class<?> type) {
        return BY_CLASS.get(type.getName());
    }

    /** The form of one instance of this container's class. */
    public Form formOf(Object instance, SerialForms serialForms) {
        return switch (this) {
            case ARRAY_LIST, LINKED_LIST, ARRAY_DEQUE -> form;
            case IMMUTABLE_LIST -> isImmutable((List<?>) instance) ? form : UNMODIFIABLE_LIST.form;
            case LINKED_HASH_MAP -> isAccessOrdered((LinkedHashMap<?, ?>) instance) ? ACCESS_ORDERED_MAP.form : form;
            case HASH_SET, HASH_MAP -> with(HashTables.optionOf(serialForms.tableOf(instance), isMap()));
            case CONCURRENT_HASH_MAP ->
                with(HashTables.optionOf(((Map<?, ?>) instance).keySet().spliterator()));
            case CONCURRENT_HASH_SET -> {
                ConcurrentHashMap.KeySetView<?, ?> keys = (ConcurrentHashMap.KeySetView<?, ?>) instance;
                if (!Boolean.TRUE.equals(keys.getMappedValue())) {
                    throw Unsupported.view(instance.getClass());
                }
                yield with(HashTables.optionOf(keys.spliterator()));
            }
            case BLOCKING_QUEUE, BLOCKING_DEQUE -> {
                BlockingQueue<?> queue = (BlockingQueue<?>) instance;
                yield with(Integer.toString(queue.size() + queue.remainingCapacity()));
            }
            default -> sortedBy(Contents.comparatorOf(instance), instance);
        };
    }

    private Form with(String option) {
        return option.isEmpty() ? form : new Form(Form.Kind.CONTAINER, name() + "/" + option, List.of(), this);
    }

    private Form sortedBy(@Nullable Comparator<?> order, Object instance) {
        if (order == null || order.equals(Comparator.naturalOrder())) {
            return form;
        }
        for (Map.Entry<String, Comparator<?>> known : ORDERS.entrySet()) {
            if (known.getValue().equals(order)) {
                return with(known.getKey());
            }
        }
        throw new ValueException(
                "a " + instance.getClass().getSimpleName()
                        + " has a comparator, which cannot be saved. Make its elements Comparable, or add a codec for what holds it");
    }

    /** {@code Stream.toList} gives a list of the same class as {@code List.of} does, but one that allows null. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isImmutable(List<?> list) {
        for (int index = 0; index < list.size(); index++) {
            if (list.get(index) == null) {
                return false;
            }
        }
        return List.copyOf(list) == list;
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
        return isMap;
    }

    public boolean isHashTable() {
        return this == HASH_SET || this == HASH_MAP || this == CONCURRENT_HASH_SET || this == CONCURRENT_HASH_MAP;
    }

    /** Whether its order may come from hash codes, and so differ between equal runs. */
    public boolean isUnordered() {
        return isHashTable() || this == UNMODIFIABLE_SET || this == UNMODIFIABLE_MAP;
    }

    public boolean comparesKeys() {
        return comparesKeys;
    }

    /** A new container of these elements, or keys and values in turns. */
    @SuppressWarnings("NullAway") // Each takes back the nulls that one of its class gave.
    public Object build(String option, List<@Nullable Object> parts, HashTables tables) {
        return switch (this) {
            case ARRAY_LIST -> new ArrayList<>(parts);
            case LINKED_LIST -> new LinkedList<>(parts);
            case COPY_ON_WRITE_LIST -> new CopyOnWriteArrayList<>(parts);
            case VECTOR -> new Vector<>(parts);
            case STACK -> fill(new Stack<>(), parts);
            case FIXED_SIZE_LIST -> Arrays.asList(parts.toArray());
            case IMMUTABLE_LIST -> List.copyOf(parts);
            case UNMODIFIABLE_LIST -> parts.stream().toList();
            case ARRAY_DEQUE -> new ArrayDeque<>(parts);
            case CONCURRENT_QUEUE -> new ConcurrentLinkedQueue<>(parts);
            case CONCURRENT_DEQUE -> new ConcurrentLinkedDeque<>(parts);
            case BLOCKING_QUEUE -> fill(new LinkedBlockingQueue<>(Integer.parseInt(option)), parts);
            case BLOCKING_DEQUE -> fill(new LinkedBlockingDeque<>(Integer.parseInt(option)), parts);
            // They come in the order of the heap, so none moves and ties fall as they did.
            case PRIORITY_QUEUE -> fill(new PriorityQueue<>(order(option)), parts);
            case BLOCKING_PRIORITY_QUEUE -> fill(new PriorityBlockingQueue<>(1, order(option)), parts);
            case HASH_SET -> tables.set(option, parts);
            case CONCURRENT_HASH_SET ->
                fill(tables.emptyConcurrentMap(option, parts.size()).keySet(true), parts);
            case LINKED_HASH_SET -> fill(new LinkedHashSet<>(), parts);
            case COPY_ON_WRITE_SET -> fill(new CopyOnWriteArraySet<>(), parts);
            case TREE_SET -> fill(new TreeSet<>(order(option)), parts);
            case SKIP_LIST_SET -> fill(new ConcurrentSkipListSet<>(order(option)), parts);
            case UNMODIFIABLE_SET -> Collections.unmodifiableSet(fill(new PrivateSet(), parts));
            case HASH_MAP -> tables.map(option, parts);
            case CONCURRENT_HASH_MAP -> fill(tables.emptyConcurrentMap(option, parts.size()), parts);
            case LINKED_HASH_MAP -> fill(new LinkedHashMap<>(), parts);
            case ACCESS_ORDERED_MAP -> fill(new LinkedHashMap<>(parts.size(), HashTables.LOAD_FACTOR, true), parts);
            case TREE_MAP -> fill(new TreeMap<>(order(option)), parts);
            case SKIP_LIST_MAP -> fill(new ConcurrentSkipListMap<>(order(option)), parts);
            case UNMODIFIABLE_MAP -> Collections.unmodifiableMap(fill(new PrivateMap(), parts));
            case OPTIONAL -> parts.stream().findFirst();
        };
    }

    @SuppressWarnings("unchecked") // A comparator checks what it is given.
    private static @Nullable Comparator<Object> order(String option) {
        return (Comparator<Object>) ORDERS.get(option);
    }

    public static <C extends Collection<Object>> C fill(C collection, List<?> elements) {
        collection.addAll(elements);
        requireAllKept(collection.size(), elements.size());
        return collection;
    }

    public static Map<Object, Object> fill(Map<Object, Object> map, List<?> keysAndValues) {
        for (int index = 0; index < keysAndValues.size(); index += 2) {
            map.put(keysAndValues.get(index), keysAndValues.get(index + 1));
        }
        requireAllKept(map.size(), keysAndValues.size() / 2);
        return map;
    }

    static void requireAllKept(int kept, int saved) {
        if (kept != saved) {
            throw new ValueException("keys of a set or map that were different are now equal, so " + (saved - kept)
                    + " would be lost. Keep the fields that tell them apart, and do not change a key that is in use");
        }
    }
}
