package dev.heddle.replication;

import dev.heddle.Entity;

/**
 * The component of each entity that a {@link Mirror} has in view. It is immutable, so any thread may use it.
 *
 * @param serverId the {@linkplain Entity#bits() bits} of the server's entity, by which the client can name it in its
 *     input
 */
public record Mirrored(long serverId) {}
