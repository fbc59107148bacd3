package dev.heddle.internal.command;

import dev.heddle.Entity;
import dev.heddle.World;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The commands for delays, tasks and switches. Each is recorded as the action of a {@code run} command, so logs and
 * restores treat it as they treat any record. Files hold these records by their names and those of their fields.
 */
public sealed interface Action extends Consumer<World> {
    /** What carries them out. Every world has one. */
    interface Target {
        void perform(Action action);
    }

    @Override
    default void accept(World world) {
        ((Target) world).perform(this);
    }

    /** A delay without a name cannot be replaced or cancelled. */
    record SetDelay(
            long nanos, @Nullable Entity owner, @Nullable String name, List<HeldCommand> commands) implements Action {}

    record CancelDelay(@Nullable Entity owner, String name) implements Action {}

    /** The request is null if it was loaded, and its type is discarded. */
    record StartTask(@Nullable Entity owner, @Nullable Object request) implements Action {}

    /** A task's outcome, which is its event, or the reason why it failed, or neither. */
    record FinishTask(
            long number, @Nullable Object event, @Nullable String failure) implements Action {}

    record SetEnabled(String name, boolean enabled) implements Action {}
}
