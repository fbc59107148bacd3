package dev.heddle;

/**
 * Records a spawn whose id is known at once. It works where its system's {@link Commands} do, so not in a parallel
 * loop.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Spawner {
    /**
     * Records a spawn, in order with the system's other commands, and returns its real id. Later commands may target
     * the id; it is not alive until the spawn is applied.
     *
     * @throws IllegalStateException on another thread, in a parallel loop, outside its system's run, or if the world is
     *     out of ids
     * @throws IllegalArgumentException as {@link Commands#spawn} does
     */
    Entity spawn(Object... components);
}
