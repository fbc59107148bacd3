package dev.heddle.bench.ecosystem;

/**
 * The numbers in which the species differ. Neighbours are those of the same species within sight.
 *
 * @param upkeep the energy that a step costs
 * @param breedingChance the chance of a birth in each step that the season, energy and crowding allow one
 * @param meanLifespan each newborn gets from half to one and a half times this many steps
 * @param rarePerCell the density below which immigrants arrive
 */
public record Traits(
        float minSpeed,
        float maxSpeed,
        float upkeep,
        float upkeepPerNeighbour,
        float breedingChance,
        int maxNeighboursToBreed,
        int meanLifespan,
        float rarePerCell) {
    /** The factor that brings a velocity into the species' range of speeds. */
    public float speedFactor(float dx, float dy) {
        float speed = (float) Math.sqrt(dx * dx + dy * dy);
        if (speed > maxSpeed) {
            return maxSpeed / speed;
        }
        return speed > 0 && speed < minSpeed ? minSpeed / speed : 1;
    }

    /** Living costs energy, and more in a crowd. */
    public float costOfStep(int neighbours) {
        return upkeep + upkeepPerNeighbour * neighbours;
    }

    /** Only a well-fed animal with room around it has its chance to breed. */
    public boolean mayBreed(float energy, int neighbours) {
        return energy >= Rules.BREEDING_ENERGY && neighbours <= maxNeighboursToBreed;
    }

    /** How many immigrants arrive in a step: a few if the species has become rare, or else none. */
    int immigrants(int alive, Terrain terrain) {
        int missing = (int) Math.ceil(rarePerCell * terrain.cells()) - alive;
        int quota = (terrain.cells() + Rules.CELLS_PER_IMMIGRANT - 1) / Rules.CELLS_PER_IMMIGRANT;
        return Math.max(0, Math.min(missing, quota));
    }
}
