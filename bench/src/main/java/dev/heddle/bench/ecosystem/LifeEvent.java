package dev.heddle.bench.ecosystem;

import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;
import java.util.function.Consumer;

/** The event that an animal has joined or left the world. */
record LifeEvent(Species species, Kind kind) {
    enum Kind {
        BIRTH,
        DEATH,
        IMMIGRATION
    }

    /** The observer that keeps the {@link Census}. */
    static Consumer<LifeEvent> tally(SystemSetup system) {
        WriteResource<Census> census = system.writeResource(Census.class);
        return event -> census.set(census.get().after(event));
    }
}
