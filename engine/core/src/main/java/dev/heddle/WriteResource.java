package dev.heddle;

import java.util.NoSuchElementException;

/**
 * Reads and writes a resource, on the thread that is running its system. Writing throws {@link IllegalStateException}
 * in a parallel loop.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 *
 * @param <T> the resource type
 */
public interface WriteResource<T> extends ReadResource<T> {
    /** Replaces or adds the resource, at once. That counts as a change even if the value is equal. */
    void set(T value);

    /** Replaces or adds the resource unless it equals the value, and says whether it did. */
    boolean setIfDifferent(T value);

    /**
     * Says that the mutable resource was changed in place.
     *
     * @throws NoSuchElementException if there is none
     */
    void markChanged();
}
