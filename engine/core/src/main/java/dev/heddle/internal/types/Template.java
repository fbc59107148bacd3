package dev.heddle.internal.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A prefab as the engine sees it. Any thread may use it. In the arguments of a spawn it comes first, and the overrides
 * follow.
 */
public abstract class Template {
    /** The prefab at the start of a spawn's arguments, or null if there is none. */
    public static @Nullable Template in(Object @Nullable [] arguments, int from, int count) {
        return count > 0 && arguments != null && arguments[from] instanceof Template template ? template : null;
    }

    /** Whether it has children or links, so that its components can be made only once the ids are known. */
    public abstract boolean needsIds();

    /** The components of an instance, if it needs no ids. */
    public abstract Object[] expand(Object[] arguments);

    /** The number of entities in an instance. */
    public abstract int size();

    /** The components of each of those entities, the root first. */
    public abstract List<Object[]> expand(Object[] arguments, long[] ids);
}
