package dev.heddle.internal.schema.frozen;

import dev.heddle.internal.schema.ValueException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The wrappers of {@link Collections} that are saved with the collection behind them, so that they still follow its
 * changes after a restore. Files hold the names of the constants, which must never change.
 */
public enum View {
    UNMODIFIABLE_COLLECTION("unmodifiableCollection"),
    UNMODIFIABLE_LIST("unmodifiableList"),
    UNMODIFIABLE_SET("unmodifiableSet"),
    UNMODIFIABLE_SORTED_SET("unmodifiableSortedSet"),
    UNMODIFIABLE_NAVIGABLE_SET("unmodifiableNavigableSet"),
    UNMODIFIABLE_MAP("unmodifiableMap"),
    UNMODIFIABLE_SORTED_MAP("unmodifiableSortedMap"),
    UNMODIFIABLE_NAVIGABLE_MAP("unmodifiableNavigableMap"),
    UNMODIFIABLE_SEQUENCED_COLLECTION("unmodifiableSequencedCollection"),
    UNMODIFIABLE_SEQUENCED_SET("unmodifiableSequencedSet"),
    UNMODIFIABLE_SEQUENCED_MAP("unmodifiableSequencedMap"),
    SYNCHRONIZED_COLLECTION("synchronizedCollection"),
    SYNCHRONIZED_LIST("synchronizedList"),
    SYNCHRONIZED_SET("synchronizedSet"),
    SYNCHRONIZED_SORTED_SET("synchronizedSortedSet"),
    SYNCHRONIZED_NAVIGABLE_SET("synchronizedNavigableSet"),
    SYNCHRONIZED_MAP("synchronizedMap"),
    SYNCHRONIZED_SORTED_MAP("synchronizedSortedMap"),
    SYNCHRONIZED_NAVIGABLE_MAP("synchronizedNavigableMap");

    private static final Map<String, View> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(View::name, view -> view));
    private static final Map<Class<?>, View> BY_CLASS = byClass();

    @SuppressWarnings("ImmutableEnumChecker") // Neither is ever changed.
    public final Form form = new Form(Form.Kind.VIEW, name());

    /** Found by name, since the sequenced ones are null before Java 21. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Method factory;

    View(String factoryName) {
        factory = Arrays.stream(Collections.class.getMethods())
                .filter(method -> method.getName().equals(factoryName))
                .findFirst()
                .orElse(null);
    }

    @SuppressWarnings("JdkObsolete") // A list with no random access gets a wrapper of another class.
    private static Map<Class<?>, View> byClass() {
        Map<Class<?>, View> views = new HashMap<>();
        views.put(Collections.emptyNavigableSet().getClass(), UNMODIFIABLE_NAVIGABLE_SET);
        views.put(Collections.emptyNavigableMap().getClass(), UNMODIFIABLE_NAVIGABLE_MAP);
        for (View view : values()) {
            for (Object sample : List.of(new ArrayList<>(), new LinkedList<>(), new TreeSet<>(), new TreeMap<>())) {
                if (view.factory != null && view.factory.getParameterTypes()[0].isInstance(sample)) {
                    views.put(view.around(sample).getClass(), view);
                }
            }
        }
        return Map.copyOf(views);
    }

    /** Null for a name that this version does not know. */
    public static @Nullable View named(String name) {
        return BY_NAME.get(name);
    }

    public static @Nullable View of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /** The collection behind any number of views, or null if it cannot be seen. */
    public static @Nullable Object innermostOf(Object view, SerialForms serialForms) {
        Object inner = view;
        while (inner != null && of(inner.getClass()) != null) {
            inner = serialForms.backingOf(inner);
        }
        return inner;
    }

    public boolean isUnmodifiable() {
        return name().startsWith("UNMODIFIABLE");
    }

    /** The container that a copy of such a view is saved as, if it needs no view around it. */
    public @Nullable Container asCopy() {
        return Container.named(name());
    }

    /** A plain collection with the elements of a view, in its order. */
    public static Object copyOf(Object view) {
        if (view instanceof Map<?, ?> map) {
            return map instanceof SortedMap<?, ?> sorted ? new TreeMap<>(sorted) : new LinkedHashMap<>(map);
        }
        if (view instanceof Set<?> set) {
            return set instanceof SortedSet<?> sorted ? new TreeSet<>(sorted) : new LinkedHashSet<>(set);
        }
        return new ArrayList<>((Collection<?>) view);
    }

    public Object around(Object backing) {
        if (factory == null) {
            throw new ValueException(
                    "a sequenced view was saved, which this JDK lacks. Restore it on Java 21 or later");
        }
        try {
            return factory.invoke(null, backing);
        } catch (IllegalArgumentException | IllegalAccessException | InvocationTargetException refused) {
            throw new ValueException(
                    factory.getName() + " cannot wrap a saved "
                            + backing.getClass().getName(),
                    refused);
        }
    }
}
