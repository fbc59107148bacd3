package dev.heddle.state;

import static java.util.Objects.requireNonNull;

/**
 * A component that ties its entity to a state. The entity is despawned when that state is exited, after the exit
 * systems. Any thread may hold one.
 *
 * @param state the state that the entity belongs to
 */
public record DespawnOnExit(Enum<?> state) {
    /** Ties an entity to a state. */
    public DespawnOnExit {
        requireNonNull(state, "The state is null.");
    }
}
