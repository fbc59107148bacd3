package dev.heddle;

import java.util.List;
import java.util.Optional;

/**
 * Finds entities by the value of a component whose type the builder was told to index. It sees every write and applied
 * command so far, its own system's too.
 *
 * <p>Both methods throw {@link IllegalStateException} inside a parallel loop whose query writes the type. It is for the
 * thread that runs its system and that system's other parallel loops, and throws the same elsewhere, or once a value's
 * {@code equals} or {@code hashCode} has thrown. Only Heddle implements this interface, so it may gain methods.
 *
 * @param <T> the component type
 */
public interface Index<T> {
    /**
     * The entity whose component equals the key, or empty if there is none, in constant time. Of several it is the
     * lowest by {@link Entity#compareTo}.
     */
    Optional<Entity> find(T key);

    /** All entities whose component equals the key, lowest first, as an unmodifiable copy. */
    List<Entity> findAll(T key);
}
