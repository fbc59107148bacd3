package dev.heddle.internal.run;

import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.storage.Storage;
import dev.heddle.internal.types.Keys;
import dev.heddle.scheduler.WorkerGroup;
import java.util.Set;

/**
 * What all the contexts and queries of one app share.
 *
 * @param unwritable the component and resource types for which no write handle may be declared
 */
public record AppContext(
        Storage storage,
        CommandExchange exchange,
        WorkerGroup workers,
        long seed,
        Set<Class<?>> unwritable,
        FailureMode failureMode) {
    public static IllegalArgumentException writeForbidden(Class<?> type) {
        return new IllegalArgumentException(
                Keys.nameOf(type)
                        + " cannot be written through a handle, because whatever keeps track of it would not notice. Declare a read, and change it in the way that its own documentation gives.");
    }
}
