package dev.heddle.bench.ecosystem;

import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** How an animal starts out, for an engine to make its components from. */
public record Animal(Species species, float x, float y, float dx, float dy, float energy, int stepsLeft) {
    /** An animal born at a point. */
    public static Animal newborn(Species species, float x, float y, float energy, RandomGenerator random) {
        return headingAnywhere(species, x, y, energy, randomLifespan(species, random), random);
    }

    /** Makes the first animals of both species. */
    static void founders(int total, Terrain terrain, RandomGenerator random, Consumer<Animal> spawn) {
        for (Species species : List.of(Species.PREDATOR, Species.PREY)) {
            for (int left = species.foundersAmong(total); left > 0; left--) {
                spawn.accept(stranger(species, terrain, random));
            }
        }
    }

    /** An animal that was not born here: a founder or an immigrant. */
    static Animal stranger(Species species, Terrain terrain, RandomGenerator random) {
        float x = terrain.wrap(random.nextFloat() * terrain.side());
        float y = terrain.wrap(random.nextFloat() * terrain.side());
        float energy =
                Rules.FOUNDER_MIN_ENERGY + random.nextFloat() * (Rules.BREEDING_ENERGY - Rules.FOUNDER_MIN_ENERGY);
        // Strangers are of all ages, or the founders would die in one wave.
        int stepsLeft = 1 + (int) (random.nextFloat() * randomLifespan(species, random));
        return headingAnywhere(species, x, y, energy, stepsLeft, random);
    }

    private static int randomLifespan(Species species, RandomGenerator random) {
        return (int) (species.traits().meanLifespan() * (0.5f + random.nextFloat()));
    }

    private static Animal headingAnywhere(
            Species species, float x, float y, float energy, int stepsLeft, RandomGenerator random) {
        float speed = species.traits().maxSpeed();
        return new Animal(species, x, y, Chance.within(speed, random), Chance.within(speed, random), energy, stepsLeft);
    }
}
