package dev.heddle;

import java.util.NoSuchElementException;
import java.util.Optional;

/**
 * Reads a resource: the one value that the world keeps for a type.
 *
 * <p>It works on the thread that is running its system, in parallel loops too, and throws {@link IllegalStateException}
 * otherwise. Only Heddle implements this interface, so it may gain methods.
 *
 * @param <T> the resource type
 */
public interface ReadResource<T> {
    /**
     * The resource. A mutable one must not be changed without a {@link WriteResource}.
     *
     * @throws NoSuchElementException if there is none
     */
    T get();

    /** The resource, or empty if there is none. */
    Optional<T> find();

    /** Whether the resource is there, and was added since the system last ran. */
    boolean isAdded();

    /** Whether the resource is there, and was added, replaced or written since the system last ran. */
    boolean isChanged();

    /** Whether the resource was removed since the system last ran, even if it has been added again. */
    boolean isRemoved();
}
