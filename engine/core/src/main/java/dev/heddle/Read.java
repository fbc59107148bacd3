package dev.heddle;

import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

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

    /**
     * An entity's component, or null if the entity is dead, does not match the query or lacks the component. It is
     * quicker than {@link Query#get} followed by {@link #get}, and throws as those do.
     */
    @Nullable
    T find(Entity entity);

    /**
     * The component at one of a batch's indexes, however the type is stored.
     *
     * @throws IndexOutOfBoundsException if the index is outside the batch
     * @throws NoSuchElementException if the component is optional and absent
     */
    T at(Batch batch, int index);

    /** An empty array for this type. Any thread may ask. */
    ComponentArray<T> newArray();

    /**
     * Copies a batch's components into an array from {@link #newArray}. The first goes to the index
     * {@code places[firstPlace]}, the next to the one that follows in {@code places}, and so on. A mutable component is
     * not copied, but shared.
     *
     * @throws NoSuchElementException if the component is optional and absent
     */
    void copy(Batch batch, ComponentArray<T> into, int[] places, int firstPlace);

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
