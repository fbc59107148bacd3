package dev.heddle;

/**
 * What the {@link Inbox} did with a send. Unless it is {@link #ACCEPTED}, nothing was queued. Any thread may use it,
 * and it may gain constants.
 */
public enum SendResult {
    /** It will be delivered by the next drain that begins. */
    ACCEPTED,

    /**
     * The inbox is at its capacity, or the {@link Sender} at its quota. Try again after a frame, or tell the source to
     * slow down.
     */
    FULL,

    /** The app has closed or failed, or the {@link Sender} has been closed. */
    CLOSED,

    /** No event is registered under that name. */
    UNKNOWN_NAME,

    /** The named event's decoder refused the payload. */
    BAD_PAYLOAD
}
