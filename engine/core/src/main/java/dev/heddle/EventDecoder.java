package dev.heddle;

import org.jspecify.annotations.Nullable;

/**
 * Turns the payload of a named event into the event. It runs on the senders' threads, perhaps on several at once.
 * Returning a {@code String} or a {@code Class} refuses the payload, and an {@link Error} reaches the sender.
 */
@FunctionalInterface
public interface EventDecoder {
    /**
     * Returns the event, or null to refuse the payload.
     *
     * @param payload exactly what the sender gave
     * @throws Exception to refuse the payload with a reason, which is logged
     */
    @Nullable
    Object decode(@Nullable Object payload) throws Exception;
}
