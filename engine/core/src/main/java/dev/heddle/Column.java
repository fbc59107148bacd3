package dev.heddle;

import java.util.NoSuchElementException;

/**
 * The array behind one field of a record component.
 *
 * <p>It throws {@link IllegalStateException} for another query's batch and for one that has ended. It is for the thread
 * that runs its system, and for that system's parallel loops. There it also throws for another row or batch, if the
 * loop writes the type. One from a {@link World} query works wherever that world does. Only Heddle implements this
 * interface, so it may gain methods.
 *
 * @param <A> the array type
 */
public interface Column<A> {
    /**
     * The storage itself, not a copy. Use only the batch's indexes, and only until its body returns.
     *
     * @throws NoSuchElementException if the component is optional and absent
     */
    A array(Batch batch);

    /** Whether the batch has the component, which only an optional one may lack. */
    boolean has(Batch batch);
}
