package dev.heddle.bench.ecosystem;

import java.util.Optional;

/** Says which front, if any, arrives in a frame. Going by frame and not by the clock keeps runs alike. */
@FunctionalInterface
interface Forecast {
    /** Frames are counted from 0. */
    Optional<WeatherFront> frontAt(long frame);

    /** Goes round {@link Rules#WEATHER_CYCLE}. */
    static Optional<WeatherFront> cycling(long frame) {
        if (frame % Rules.FRAMES_PER_SPELL != 0) {
            return Optional.empty();
        }
        return Optional.of(new WeatherFront(Weather.inFrame(frame)));
    }
}
