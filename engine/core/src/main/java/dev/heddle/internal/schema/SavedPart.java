package dev.heddle.internal.schema;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some of the engine's own state, such as its delays, that a snapshot holds as one record. It takes no room while it is
 * not in use, so the checksums of apps that do without it stay as they were.
 *
 * @param <S> the record, whose name files hold
 */
public interface SavedPart<S extends Record> {
    Class<S> savedAs();

    /** Null if there is nothing to save. */
    @Nullable
    S save();

    /**
     * Returns what puts it back once the entities are, which cannot fail. The consumer hears of what will be left out.
     */
    Runnable prepare(@Nullable S saved, Consumer<String> differences);
}
