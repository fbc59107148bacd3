package dev.heddle.internal.storage;

/**
 * What must hear of some entities' despawns, whatever their components: the sources that point at one, its delays, its
 * tasks.
 */
public interface Dependents {
    /** It changes nothing, so many threads may ask at once. */
    boolean existFor(long id);

    /** It is called for every despawn, in mid-change, so it must not change any entity. */
    void despawned(long id);
}
