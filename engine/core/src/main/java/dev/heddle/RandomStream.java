package dev.heddle;

import java.util.random.RandomGenerator;

/**
 * A named source of random numbers, for one purpose of one system. It is independent of every other, so drawing more
 * from one leaves the others' numbers as they were. Its numbers depend only on the app's seed, the two names, and how
 * often the system's turn has come.
 *
 * <p>Its own {@code next} methods are for the thread that runs the system, outside parallel loops. Other use throws
 * {@link IllegalStateException}. Only Heddle implements this interface, so it may gain methods.
 */
public interface RandomStream extends RandomGenerator {
    /**
     * The numbers of one entity. Unlike those of {@link Row#random()}, they go on through all the loops and lookups of
     * a run. In a parallel loop it takes only that loop's own row. Do not keep the generator beyond the visit.
     */
    RandomGenerator of(Row row);

    /**
     * One number from 0 up to 1 for a pair of entities, such as whether a contact infects. It is the same for the whole
     * run, in either order of the two, and in parallel loops too.
     */
    double drawFor(Entity one, Entity other);
}
