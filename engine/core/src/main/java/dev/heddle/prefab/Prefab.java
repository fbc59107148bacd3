package dev.heddle.prefab;

import dev.heddle.Entity;
import dev.heddle.app.Plugin;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A named template of components and children. Give it as the first argument of any {@code spawn}; the other arguments
 * replace or add to its components. An instance with children is spawned as one change, before any observer runs.
 *
 * <p>It is immutable, so any thread may use it, and each method returns a new one. It is also a plugin. Add it to the
 * builder if it has children or shares data, or if snapshots have to know its types. Only Heddle implements this
 * interface, so it may gain methods.
 */
public interface Prefab extends Plugin {
    /**
     * The entities of the instance that is being spawned, for the thread that spawns it. Only Heddle implements this
     * interface, so it may gain methods.
     */
    interface Parts {
        /**
         * A part's id, by its path from the entity whose component is being made: "turret", "turret/barrel", ".." for
         * its parent, "../shield" for a sibling, or "." for itself.
         *
         * @throws IllegalArgumentException if the path leads to no part
         */
        Entity get(String path);
    }

    /**
     * An empty prefab.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    static Prefab named(String name) {
        return PrefabTemplate.empty(name);
    }

    /** The name, by which snapshots find it again. */
    String name();

    /**
     * A prefab of another name that starts with all of this one.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    Prefab extendAs(String name);

    /**
     * Adds components, in place of any of the same types. All instances get these very values.
     *
     * @throws IllegalArgumentException if one could change, as a mutable object or list can. Use {@link #withNew} for
     *     it.
     */
    Prefab with(Object... components);

    /**
     * Adds a component that is made anew for each instance, by any thread that spawns one, and perhaps by several at
     * once.
     *
     * @throws IllegalArgumentException if no component can have such a type
     */
    <T> Prefab withNew(Class<T> type, Supplier<? extends T> maker);

    /**
     * Like {@link #withNew}, for a component that points at other parts of its own instance.
     *
     * @throws IllegalArgumentException if no component can have such a type
     */
    <T> Prefab withLink(Class<T> type, Function<Parts, ? extends T> maker);

    /** Leaves out the components of these types. */
    Prefab without(Class<?>... types);

    /**
     * Adds a child after the others, or in place of the one that has this part's name.
     *
     * @throws IllegalArgumentException if the name is blank, "." or "..", or has a slash
     */
    Prefab withChild(String part, Prefab child);

    /**
     * Adds data that stays with the prefab, in place of any of the same classes. Its instances then have the component
     * {@link InstanceOf} to read it through, even if this is given nothing.
     *
     * @throws IllegalArgumentException if a value could change
     */
    Prefab sharing(Object... data);
}
