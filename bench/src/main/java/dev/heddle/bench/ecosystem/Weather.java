package dev.heddle.bench.ecosystem;

/**
 * The resource that holds the current weather.
 *
 * @param growth the factor on the growth of grass
 */
public record Weather(float growth, float windX, float windY) {
    /** Goes round {@link Rules#WEATHER_CYCLE}. Frames are counted from 0. */
    static Weather inFrame(long frame) {
        return Rules.WEATHER_CYCLE.get(Math.floorMod(frame / Rules.FRAMES_PER_SPELL, Rules.WEATHER_CYCLE.size()));
    }
}
