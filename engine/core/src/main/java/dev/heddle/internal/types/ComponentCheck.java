package dev.heddle.internal.types;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Checks the components or types of one call, and remembers the lists that passed. A repeated call then costs one
 * comparison for each component. Threads that race here can only make it forget a list.
 */
public final class ComponentCheck {
    /** A list of classes that has passed. The lists form a trie, one class to a level. */
    public static final class Signature {
        /** Whether all the classes are records without fields. */
        public final boolean isOnlyTags;

        private final @Nullable Signature shorter;
        /** An earlier list that differs from this one only in its last class. */
        private final @Nullable Signature sibling;

        private final Class<?> lastClass;
        /** The type of the last class, which differs for an enum constant that has a body. */
        private final Class<?> lastKey;

        private @Nullable Signature newestLonger;
        private @Nullable Signature latestLonger;

        private Signature(@Nullable Signature shorter, Class<?> lastClass, Class<?> lastKey) {
            this.shorter = shorter;
            this.lastClass = lastClass;
            this.lastKey = lastKey;
            isOnlyTags = shorter == null || (shorter.isOnlyTags && Keys.isTag(lastKey));
            sibling = shorter == null ? null : shorter.newestLonger;
        }
    }

    /** Components that come in any order, as from a set, would make lists without end. */
    private static final int MOST_KEPT = 256;

    private Signature noComponents = emptyList();
    private Signature noTypes = emptyList();
    private int kept;

    private static Signature emptyList() {
        return new Signature(null, void.class, void.class);
    }

    /** If two calls return the same object, they were given the same classes in the same order. */
    public Signature requireTypes(Class<?>[] types) {
        requireNonNull(types, "The component types are null.");
        Signature list = noTypes;
        for (Class<?> type : types) {
            list = longer(list, requireNonNull(type, "A component type is null."), false);
        }
        return list;
    }

    /** Returns as {@link #requireTypes} does. */
    public Signature requireComponents(Object[] components) {
        requireNonNull(components, "The components are null.");
        Signature list = noComponents;
        for (int index = 0; index < components.length; index++) {
            if (components[index] == null) {
                throw Keys.nullComponent(index, components.length);
            }
            list = longer(list, components[index].getClass(), true);
        }
        return list;
    }

    public Signature requireType(Class<?> type) {
        return longer(noTypes, requireNonNull(type, "A component type is null."), false);
    }

    public Signature requireComponent(@Nullable Object component) {
        if (component == null) {
            throw Keys.nullComponent(0, 1);
        }
        return longer(noComponents, component.getClass(), true);
    }

    private Signature longer(Signature list, Class<?> next, boolean isOfValue) {
        Signature latest = list.latestLonger;
        return latest != null && latest.lastClass == next ? latest : find(list, next, isOfValue);
    }

    private Signature find(Signature list, Class<?> next, boolean isOfValue) {
        Signature known = list.newestLonger;
        while (known != null && known.lastClass != next) {
            known = known.sibling;
        }
        if (known == null) {
            known = extend(list, next, isOfValue ? Keys.ofClass(next) : next);
        }
        list.latestLonger = known;
        return known;
    }

    private Signature extend(Signature list, Class<?> next, Class<?> key) {
        Keys.requireComponentType(key);
        for (Signature earlier = list; earlier != null; earlier = earlier.shorter) {
            if (earlier.lastKey == key) {
                throw Keys.givenTwice(key);
            }
        }
        if (++kept > MOST_KEPT) {
            noComponents = emptyList();
            noTypes = emptyList();
            kept = 0;
        }
        Signature added = new Signature(list, next, key);
        list.newestLonger = added;
        return added;
    }
}
