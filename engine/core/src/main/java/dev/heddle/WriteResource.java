package dev.heddle;

/**
 * Reads and writes a resource. Writing throws {@link IllegalStateException} in a parallel loop.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 *
 * @param <T> the resource type
 */
public interface WriteResource<T> extends ReadResource<T> {
    /** Replaces or adds the resource, at once. */
    void set(T value);
}
