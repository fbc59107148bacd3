package dev.heddle.bench.ecosystem;

/**
 * The resource that holds what the present season does to the land.
 *
 * @param growth the factor on the growth of grass
 */
record Climate(float growth) {}
