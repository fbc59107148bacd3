package dev.heddle.space;

/**
 * Reads one component type that a space carries, from the neighbours that a search has found. It is for the threads
 * that may search. Only Heddle implements this interface, so it may gain methods.
 *
 * @param <T> the component type
 */
public interface NeighbourRead<T> {
    /**
     * The neighbour's component: with simultaneous updates as it was when the space was indexed, and in turns as it was
     * at the search. A mutable component is the world's own object in both cases, and must not be changed.
     *
     * @throws IllegalArgumentException for a neighbour that another handle has found
     */
    T get(Neighbour neighbour);
}
