package dev.heddle;

import java.util.NoSuchElementException;

/**
 * Reads and writes one component type on the rows of the query that made it.
 *
 * <p>A write takes effect at once. It cannot add a component: writing an absent optional one throws
 * {@link NoSuchElementException}. It is for the same threads as a {@link Read}, and in a parallel loop throws
 * {@link IllegalStateException} for any row but the body's own. Only Heddle implements this interface, so it may gain
 * methods.
 *
 * @param <T> the component type
 */
public interface Write<T> extends Read<T> {
    /**
     * Replaces the row's component, which counts as a change even if the value is equal.
     *
     * @throws IllegalArgumentException if the value is of a subclass, which is another component type
     */
    void set(Row row, T value);

    /** Replaces the row's component unless it equals the value, and says whether it did. */
    boolean setIfDifferent(Row row, T value);

    /** Says that the row's mutable component was changed in place. */
    void markChanged(Row row);

    /**
     * Like {@link #column}, but the batch's part of the array may be written, and taking it marks the batch changed.
     *
     * @throws IllegalArgumentException if the type is indexed
     * @throws IllegalStateException once the query can no longer be declared
     */
    <A> Column<A> writableColumn(String field, Class<A> arrayType);
}
