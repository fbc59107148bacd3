package dev.heddle;

/**
 * An {@link Inbox} with room of its own, for one source such as a connection. It may have its quota of sends waiting
 * for delivery, and refuses more as {@link SendResult#FULL}. No flood through another sender or the app's plain inbox
 * can take that room.
 *
 * <p>Any thread may use it, and no method blocks. A thread's sends keep their order across all senders and the plain
 * inbox. Only Heddle implements this interface, so it may gain methods.
 */
public interface Sender extends Inbox, AutoCloseable {
    /**
     * Refuses further sends as {@link SendResult#CLOSED}. Those that were accepted are still delivered. Its unused room
     * is free for new senders at once, and the rest on delivery. A second call does nothing.
     */
    @Override
    void close();
}
