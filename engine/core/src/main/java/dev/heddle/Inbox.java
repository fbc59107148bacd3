package dev.heddle;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The way into an app from any thread, virtual ones too. No method blocks.
 *
 * <p>Everything shares one bounded queue, drained once a frame at the start of {@link Stage#FIRST}. What was accepted
 * before a drain began is delivered in it, exactly once and in each thread's order; the rest waits a frame. Closing the
 * app delivers all that was accepted, unless it has failed or never started.
 *
 * <p>A source that may flood, such as a connection, should get a {@link Sender} of its own.
 *
 * <p>Only Heddle implements this interface, so it may gain methods.
 */
public interface Inbox {
    /**
     * Queues an event for the observers of its class and supertypes.
     *
     * @throws IllegalArgumentException if the event is a {@code String} or a {@code Class}
     */
    SendResult send(Object event);

    /**
     * Decodes a payload, now and on this thread, with the decoder that the builder was given for a name, and queues the
     * event. An unknown name or a bad payload is refused and logged.
     */
    SendResult sendNamed(String name, @Nullable Object payload);

    /**
     * Records commands, now and on this thread, and queues them to be applied with nothing in between. If the recording
     * throws, so does this method, and nothing is queued.
     */
    SendResult submit(Consumer<Commands> recording);

    /**
     * Queues a function to run with direct access. An exception from it fails only the returned future.
     *
     * <p>The future completes on a background thread, so a continuation cannot stall a frame. It has already failed,
     * with a {@link java.util.concurrent.RejectedExecutionException}, if the inbox is full or closed. Never wait for it
     * in one of this app's systems, or on the only thread that drives. The function runs on the driving thread, and an
     * {@link Error} from it also stops the app. If the app fails first, or closes without having started, the future
     * fails with {@link IllegalStateException}.
     */
    <T extends @Nullable Object> CompletableFuture<T> call(Function<World, T> function);
}
