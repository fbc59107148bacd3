package dev.heddle.bench.ecosystem;

import dev.heddle.MessageReader;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;

/** The message that an animal has joined or left the world. */
record LifeRecord(Species species, Kind kind) {
    enum Kind {
        BIRTH,
        DEATH,
        IMMIGRATION
    }

    /** The system that keeps the {@link Census}. */
    static Runnable tally(SystemSetup system) {
        MessageReader<LifeRecord> records = system.readMessages(LifeRecord.class);
        WriteResource<Census> census = system.writeResource(Census.class);
        return () -> records.forEach(entry -> census.set(census.get().after(entry)));
    }
}
