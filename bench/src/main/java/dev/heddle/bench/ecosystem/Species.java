package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.bench.ecosystem.Components.Predator;
import dev.heddle.bench.ecosystem.Components.Prey;

/** Lets one system be written for both kinds of animal. */
public enum Species {
    PREY,
    PREDATOR;

    public Traits traits() {
        return this == PREY ? Rules.PREY : Rules.PREDATOR;
    }

    /** This species' share of all the founders. */
    public int foundersAmong(int total) {
        int predators = total / Rules.FOUNDERS_PER_PREDATOR;
        return this == PREY ? total - predators : predators;
    }

    /** Narrows a query to this species. Excluding the other is what lets the two species' systems overlap. */
    Query select(Query query) {
        return this == PREY
                ? query.with(Prey.class).without(Predator.class)
                : query.with(Predator.class).without(Prey.class);
    }
}
