package dev.heddle;

import java.util.function.IntConsumer;

/**
 * Runs loops over numbers on the app's own threads, for work that is not a query, such as diffusing a field.
 *
 * <p>The body follows the rules of a query's parallel loop, but has no row of its own: it may read resources and any
 * rows, and writes no component and no message. It gets no random numbers, so draw them or their seeds beforehand.
 * Heddle cannot see what it does to arrays. As long as no index writes what another reads or writes, the result is the
 * same at any thread count.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface ParallelFor {
    /**
     * Passes each index from 0 up to but excluding the count to the body, once. The body sees what the system wrote
     * before, and the system then sees all that the body wrote. If indexes throw, the lowest one's exception is thrown,
     * and the system has failed even if it catches that. The other indexes still run if the app has a failure handler.
     * No index is skipped by itself, as {@code isolateFailures} skips a row.
     *
     * <p>Each call of the body costs a few nanoseconds, so let an index stand for a line of a grid and not for a cell.
     *
     * @throws IllegalArgumentException if the count is negative
     * @throws IllegalStateException inside another parallel loop, or outside its system's run
     */
    void run(int count, IntConsumer body);

    /**
     * Records commands from the body, as if the indexes had run in order. Ask for them anew in each call of the body.
     */
    Commands commands();
}
