package dev.heddle.bench.ecosystem;

import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import java.util.function.Consumer;

/** The event, sent from outside the app, that the weather changes. */
record WeatherFront(Weather weather) {
    /** The observer that lets a front in. */
    static Consumer<WeatherFront> arrive(SystemSetup system) {
        WriteResource<Weather> weather = system.writeResource(Weather.class);
        return front -> weather.set(front.weather());
    }
}
