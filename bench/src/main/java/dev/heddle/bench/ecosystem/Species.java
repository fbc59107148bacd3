package dev.heddle.bench.ecosystem;

import dev.heddle.Query;
import dev.heddle.bench.ecosystem.Components.Crowding;
import dev.heddle.bench.ecosystem.Components.Energy;
import dev.heddle.bench.ecosystem.Components.Lifespan;
import dev.heddle.bench.ecosystem.Components.Position;
import dev.heddle.bench.ecosystem.Components.Predator;
import dev.heddle.bench.ecosystem.Components.Prey;
import dev.heddle.bench.ecosystem.Components.Quarry;
import dev.heddle.bench.ecosystem.Components.Steering;
import dev.heddle.bench.ecosystem.Components.Velocity;
import java.util.random.RandomGenerator;

/** Lets one system be written for both kinds of animal. */
enum Species {
    PREY,
    PREDATOR;

    Traits traits() {
        return this == PREY ? Rules.PREY : Rules.PREDATOR;
    }

    /** Narrows a query to this species. Excluding the other is what lets the two species' systems overlap. */
    Query select(Query query) {
        return this == PREY
                ? query.with(Prey.class).without(Predator.class)
                : query.with(Predator.class).without(Prey.class);
    }

    /** The components of an animal that was not born here: a founder or an immigrant. */
    Object[] stranger(Terrain terrain, RandomGenerator random) {
        Position position = new Position(
                terrain.wrap(random.nextFloat() * terrain.side()), terrain.wrap(random.nextFloat() * terrain.side()));
        float energy =
                Rules.FOUNDER_MIN_ENERGY + random.nextFloat() * (Rules.BREEDING_ENERGY - Rules.FOUNDER_MIN_ENERGY);
        // Strangers are of all ages, or the founders would die in one wave.
        int stepsLeft = 1 + (int) (random.nextFloat() * randomLifespan(random));
        return animal(position, energy, stepsLeft, random);
    }

    /** The components of an animal born at a position. */
    Object[] newborn(Position position, float energy, RandomGenerator random) {
        return animal(position, energy, randomLifespan(random), random);
    }

    private int randomLifespan(RandomGenerator random) {
        return (int) (traits().meanLifespan() * (0.5f + random.nextFloat()));
    }

    private Object[] animal(Position position, float energy, int stepsLeft, RandomGenerator random) {
        float speed = traits().maxSpeed();
        Velocity velocity = new Velocity(Chance.within(speed, random), Chance.within(speed, random));
        Steering steering = new Steering(0, 0);
        Lifespan lifespan = new Lifespan(stepsLeft);
        Crowding crowding = new Crowding(0);
        return this == PREY
                ? new Object[] {new Prey(), position, velocity, steering, new Energy(energy), lifespan, crowding}
                : new Object[] {
                    new Predator(), position, velocity, steering, new Energy(energy), lifespan, crowding, Quarry.NONE
                };
    }
}
