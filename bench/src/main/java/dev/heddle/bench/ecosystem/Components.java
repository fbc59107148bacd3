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

    static Object[] of(Animal animal) {
        Position position = new Position(animal.x(), animal.y());
        Velocity velocity = new Velocity(animal.dx(), animal.dy());
        Steering steering = new Steering(0, 0);
        Energy energy = new Energy(animal.energy());
        Lifespan lifespan = new Lifespan(animal.stepsLeft());
        Crowding crowding = new Crowding(0);
        return animal.species() == Species.PREY
                ? new Object[] {new Prey(), position, velocity, steering, energy, lifespan, crowding}
                : new Object[] {new Predator(), position, velocity, steering, energy, lifespan, crowding, Quarry.NONE};
    }
}
