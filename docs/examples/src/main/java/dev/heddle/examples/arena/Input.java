package dev.heddle.examples.arena;

import dev.heddle.Entity;

/** The events that connections send through the inbox. */
sealed interface Input {
    long connection();

    /** Asks for a new player, who gets this token. */
    record Join(long connection, Token token) implements Input {}

    /** Asks for the player who has this token. */
    record Rejoin(long connection, Token token) implements Input {}

    record Steer(long connection, float dx, float dy) implements Input {}

    /** Asks to turn whenever another player does. */
    record Follow(long connection, Entity leader) implements Input {}

    record Leave(long connection) implements Input {}

    /** The connection ended without leaving, so its client may come back. */
    record Disconnect(long connection) implements Input {}
}
