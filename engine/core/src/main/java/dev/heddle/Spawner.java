package dev.heddle;

/**
 * Records a spawn whose id is known at once. It works where its system's {@link Commands} do, so not in a parallel loop.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Spawner {
    /**
     * Records a spawn, in order with the system's other commands, and returns its real id. Later commands may target the
     * id; it is not alive until the spawn is applied.
     */
    Entity spawn(Object... components);
}
