package dev.heddle;

/** What the {@link Inbox} did with a send. Unless it is {@link #ACCEPTED}, nothing was queued. */
public enum SendResult {
    /** It will be delivered by the next drain that begins. */
    ACCEPTED,

    /** The inbox is at its capacity. Try again after a frame, or tell the source to slow down. */
    FULL,

    /** The app has closed or failed. */
    CLOSED,

    /** No event is registered under that name. */
    UNKNOWN_NAME,

    /** The named event's decoder refused the payload. */
    BAD_PAYLOAD
}
