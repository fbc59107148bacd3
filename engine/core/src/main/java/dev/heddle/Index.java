package dev.heddle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds entities by the value of a component whose type the builder was told to index. It sees every write and applied
 * command so far, its own system's too.
 *
 * <p>Both methods throw {@link IllegalStateException} inside a parallel loop whose query writes the type. Only Heddle
 * implements this interface, so it may gain methods.
 *
 * @param <T> the component type
 */
public interface Index<T> {
    /**
     * The entity whose component equals the key, or null if there is none, in constant time. Of several it is the lowest by
     * {@link Entity#compareTo}.
     */
    @Nullable
    Entity find(T key);

    /** All entities whose component equals the key, lowest first, as an unmodifiable copy. */
    List<Entity> findAll(T key);
}
