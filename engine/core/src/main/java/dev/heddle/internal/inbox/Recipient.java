package dev.heddle.internal.inbox;

import dev.heddle.World;
import dev.heddle.internal.command.CommandBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a drain delivers to. A method that throws has stopped the app, unless it says otherwise. */
public interface Recipient {
    void event(Object event);

    void commands(CommandBuffer buffer);

    /** Returns the function's result, or throws what it threw. */
    <T extends @Nullable Object> T call(Function<World, T> function);

    /** Follows a call that threw, once its future has been failed. */
    void callFailed(Throwable thrown);
}
