package dev.heddle;

/**
 * Writes messages of one type, which later systems of the same stage can already read.
 *
 * <p>It works while its system runs, and throws {@link IllegalStateException} otherwise. Only Heddle implements this
 * interface, so it may gain methods.
 *
 * @param <T> the message type
 */
public interface MessageWriter<T> {
    /** Writes a message, outside any parallel loop. */
    void write(T message);

    /** Writes a message from a loop's body. Those of a parallel loop appear when it ends, in row order. */
    void write(Row row, T message);

    /** Writes a message from a batch loop's body, as {@link #write(Row, Object)} does. */
    void write(Batch batch, T message);
}
