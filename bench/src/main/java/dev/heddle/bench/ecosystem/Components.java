package dev.heddle.bench.ecosystem;

import dev.heddle.Entity;

/** What animals are made of. */
final class Components {
    record Prey() {}

    record Predator() {}

    record Position(float x, float y) {}

    record Velocity(float dx, float dy) {}

    /** The change of velocity that the animal wants in this step. */
    record Steering(float dx, float dy) {}

    record Energy(float amount) {}

    record Lifespan(int stepsLeft) {}

    /** How many others of its species the animal sees. */
    record Crowding(int neighbours) {}

    /** The prey that a predator has within reach in this step. */
    record Quarry(Entity prey) {
        /** No entity has these bits, so looking it up finds nothing. */
        static final Quarry NONE = new Quarry(Entity.fromBits(0));
    }

    private Components() {}
}
