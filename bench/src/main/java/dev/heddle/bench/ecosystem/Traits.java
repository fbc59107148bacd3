package dev.heddle.bench.ecosystem;

/**
 * The numbers in which the species differ. Neighbours are those of the same species within sight.
 *
 * @param upkeep the energy that a step costs
 * @param breedingChance the chance of a birth in each step that the season, energy and crowding allow one
 * @param meanLifespan each newborn gets from half to one and a half times this many steps
 * @param rarePerCell the density below which immigrants arrive
 */
record Traits(
        float minSpeed,
        float maxSpeed,
        float upkeep,
        float upkeepPerNeighbour,
        float breedingChance,
        int maxNeighboursToBreed,
        int meanLifespan,
        float rarePerCell) {}
