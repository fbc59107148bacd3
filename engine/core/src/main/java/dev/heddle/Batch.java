package dev.heddle;

/**
 * Adjacent matches of a {@link Query}: the indexes from {@link #start()} up to but excluding {@link #end()} in each
 * {@link Column}'s array. It is never empty, and throws {@link IllegalStateException} once its body has returned. It is
 * for the thread that it was given to.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Batch {
    /** The first index. */
    int start();

    /** The index after the last. */
    int end();

    /**
     * Its place among the loop's batches, from 0 and below {@link Query#batchCount()}. The numbers rise in the order of
     * the rows, and are the same at any thread count. So each batch can have its own part of an array.
     * {@link Query#forEachBatch} cuts only at the ends of tables, and so has other numbers than the parallel loop.
     *
     * <p>A term on changes or on a sparse type may leave a number out, or cut its rows into several batches. Those
     * share the number, and run in order on one thread. So clear the array first, and add to it.
     */
    int number();

    /**
     * The entity at an index.
     *
     * @throws IndexOutOfBoundsException if the index is outside this batch
     */
    Entity entity(int index);

    /** Records commands, as {@link Row#commands()} does. */
    Commands commands();
}
