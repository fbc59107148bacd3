package dev.heddle;

import java.util.NoSuchElementException;

/**
 * Reads one component type from the rows of the query that made it.
 *
 * <p>It throws {@link IllegalStateException} for another query's row, for a row that has ended, and outside its
 * system's run. It is for the thread that runs its system, and for that system's parallel loops. There it also throws
 * for another row or batch, if the loop writes the type. One from a {@link World} query works wherever that world does.
 * A row whose entity was despawned through direct access has ended. Only Heddle implements this interface, so it may
 * gain methods.
 *
 * @param <T> the component type
 */
public interface Read<T> {
    /**
     * The row's component. A mutable one is the stored object itself, and must not be changed without a {@link Write}.
     *
     * @throws NoSuchElementException if the component is optional and absent
     */
    T get(Row row);

    /** Whether the row has the component, which only an optional one may lack. */
    boolean has(Row row);

    /**
     * Declares access to the array behind one field of a record, for batch loops. The array must not be changed.
     *
     * @param field the field's name, or a path such as {@code "origin.x"} into a nested record
     * @param arrayType the array of the field's type; {@code long[].class} for the bits of an {@link Entity}
     * @throws IllegalArgumentException if there is no such field, the array type is not its own, or the type is stored
     *     by reference; it says why
     * @throws IllegalStateException once the query can no longer be declared
     */
    <A> Column<A> column(String field, Class<A> arrayType);
}
