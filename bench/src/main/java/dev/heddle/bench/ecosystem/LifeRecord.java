package dev.heddle.bench.ecosystem;

import dev.heddle.MessageReader;
import dev.heddle.SystemSetup;
import dev.heddle.WriteResource;

/** The message that something has befallen an animal. */
record LifeRecord(Species species, LifeEvent event) {
    /** The system that keeps the {@link Census}. */
    static Runnable tally(SystemSetup system) {
        MessageReader<LifeRecord> records = system.readMessages(LifeRecord.class);
        WriteResource<Census> census = system.writeResource(Census.class);
        return () -> records.forEach(entry -> census.set(census.get().after(entry)));
    }

    /** The system that copies the records out of the app. */
    static Runnable export(SystemSetup system, Ledger ledger) {
        MessageReader<LifeRecord> records = system.readMessages(LifeRecord.class);
        return () -> records.forEach(entry -> ledger.add(entry.species(), entry.event()));
    }
}
