package dev.heddle.bench.ecosystem;

import org.jspecify.annotations.Nullable;

/** What can befall an animal. */
public enum LifeEvent {
    BIRTH,
    IMMIGRATION,

    /** A predator has taken all its energy. It is not yet a death: {@link #EXHAUSTION} follows in the same step. */
    KILL,

    /** Death for lack of energy, whether starved or killed. */
    EXHAUSTION,

    OLD_AGE;

    /** What an animal in this state dies of, or null if it lives on. */
    public static @Nullable LifeEvent causeOfDeath(float energy, int stepsLeft) {
        if (energy <= 0) {
            return EXHAUSTION;
        }
        return stepsLeft <= 0 ? OLD_AGE : null;
    }
}
