package dev.heddle.bench.ecosystem;

/**
 * The resource that holds the current weather.
 *
 * @param growth the factor on the growth of grass
 */
record Weather(float growth, float windX, float windY) {}
