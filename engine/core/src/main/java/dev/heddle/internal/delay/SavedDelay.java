package dev.heddle.internal.delay;

import dev.heddle.Entity;
import dev.heddle.internal.command.HeldCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A delay as a value. Files hold this record by its name and those of its fields.
 *
 * @param nanos when it is due: in a snapshot from the start of its clock, and in a group of entities from now
 * @param isFixed whether its clock is fixed time, and not virtual time
 */
public record SavedDelay(
        long nanos,
        boolean isFixed,
        @Nullable Entity owner,
        @Nullable String name,
        List<HeldCommand> commands) {}
