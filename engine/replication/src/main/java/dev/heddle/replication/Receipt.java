package dev.heddle.replication;

/**
 * What a client has applied, which it sends back for {@link Viewer#acknowledge}. It is immutable, so any thread may use
 * it.
 *
 * @param session that of its last update
 * @param tick that of its last update
 * @param events how many of the session's events it has had
 */
public record Receipt(int session, long tick, long events) {}
