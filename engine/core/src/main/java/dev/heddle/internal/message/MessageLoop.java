package dev.heddle.internal.message;

import dev.heddle.Entity;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.command.CommandBuffer;
import dev.heddle.internal.run.RunFaults;
import dev.heddle.internal.storage.Storage;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reader's innermost loop, for one class of body and one type of message. The subclass is generated. */
public interface MessageLoop {
    /** Makes loops. */
    interface Source {
        /** The loop for a class of body, or null while too little has run to make that worthwhile. */
        @Nullable
        MessageLoop loopFor(Class<?> bodyClass, int messages);

        /** A loop for any body. */
        MessageLoop shared();
    }

    /** Passes a reader's messages to a body, up to a number or to one that throws and is passed over. */
    <T> void loop(Consumer<? super T> body, ChannelReader<T> reader, long end, CommandBuffer commands);

    /**
     * Finds the position of each message's addressee among the rows of a parallel loop, which is below 0 if it has none
     * there, or if asking for it throws and the loop goes on.
     *
     * @param offsets the position of each table's first row, at its index plus one, and far below 0 for other tables
     */
    <T> void locate(
            Function<T, @Nullable Entity> addressee,
            Store messages,
            int first,
            int count,
            Storage storage,
            int[] offsets,
            int[] positions,
            RunFaults faults);
}
