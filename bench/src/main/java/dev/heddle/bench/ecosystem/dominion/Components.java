package dev.heddle.bench.ecosystem.dominion;

import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.heddle.bench.ecosystem.Species;
import org.jspecify.annotations.Nullable;

/** What animals are made of. */
final class Components {
    record Prey() {}

    record Predator() {}

    static final class Position {
        float x;
        float y;

        Position(float x, float y) {
            this.x = x;
            this.y = y;
        }
    }

    static final class Velocity {
        float dx;
        float dy;

        Velocity(float dx, float dy) {
            this.dx = dx;
            this.dy = dy;
        }
    }

    static final class Steering {
        float dx;
        float dy;
    }

    static final class Energy {
        float amount;

        Energy(float amount) {
            this.amount = amount;
        }
    }

    static final class Lifespan {
        int stepsLeft;

        Lifespan(int stepsLeft) {
            this.stepsLeft = stepsLeft;
        }
    }

    static final class Crowding {
        int neighbours;
    }

    static final class Quarry {
        @Nullable
        Entity prey;
    }

    private Components() {}

    /** Narrows results to a species. */
    static <T> Results<T> only(Species species, Results<T> results) {
        return results.withAlso(species == Species.PREY ? Prey.class : Predator.class);
    }
}
