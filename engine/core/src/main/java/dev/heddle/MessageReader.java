package dev.heddle;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pulls the messages of one type. Each reader has its own place, and gets each message once, in the order of writing.
 *
 * <p>A message is kept until the end of the next frame. If a stage of the step has a reader for its type, it is also
 * kept until a step has run, up to the builder's {@code messageBacklog}. Removals are also kept, up to the same number,
 * for a reader whose system has not run since.
 *
 * <p>A record may arrive as an equal copy of the one that was written, so compare it with {@code equals}.
 *
 * <p>It works on the thread that is running its system, outside parallel loops, and throws
 * {@link IllegalStateException} otherwise. Only Heddle implements this interface, so it may gain methods.
 *
 * @param <T> the message type
 */
public interface MessageReader<T> {
    /** Consumes the messages that this reader has not had. Those that are written meanwhile wait for the next call. */
    void forEach(Consumer<? super T> body);

    /**
     * Consumes the messages that this reader has not had, and passes each to the row of the entity that it is addressed
     * to. This is a parallel loop of the query, with all its rules: the body writes only the row that it is given. The
     * result is that of visiting the rows in order, and each row's messages in the order of writing.
     *
     * <p>A message is passed over if its addressee is null or dead, or does not match the query.
     *
     * @param query a query of the same system
     * @param addressee gives the entity that a message is for, as {@code Hit::target} does. It runs on any of the app's
     *     threads. If it throws, the run fails and its messages are consumed undelivered; with the builder's
     *     {@code isolateFailures} only that message is skipped.
     * @throws IllegalArgumentException if the query is another system's
     */
    void parallelForEach(
            Query query, Function<? super T, @Nullable Entity> addressee, BiConsumer<? super Row, ? super T> body);

    /** How many messages of this type are being kept, whoever has read them. */
    int backlog();

    /** How many messages in all were dropped before this reader had them. */
    long missed();
}
