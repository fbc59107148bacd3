package dev.heddle;

/**
 * Writes messages of one type, which later systems of the same stage can already read.
 *
 * <p>It works on the thread that is running its system, and throws {@link IllegalStateException} otherwise. Only Heddle
 * implements this interface, so it may gain methods.
 *
 * @param <T> the message type
 */
public interface MessageWriter<T> {
    /**
     * Writes a message, outside any parallel loop.
     *
     * @throws IllegalStateException in a parallel loop
     */
    void write(T message);

    /**
     * Writes a message from a loop's body. Those of a parallel loop appear when it ends, in row order.
     *
     * @throws IllegalStateException if that loop has ended
     */
    void write(Row row, T message);

    /**
     * Writes a message from a batch loop's body, as {@link #write(Row, Object)} does.
     *
     * @throws IllegalStateException if that loop has ended
     */
    void write(Batch batch, T message);
}
