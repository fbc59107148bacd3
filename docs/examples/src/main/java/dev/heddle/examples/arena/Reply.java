package dev.heddle.examples.arena;

import dev.heddle.Entity;

/** A message from the world for one connection. */
sealed interface Reply {
    long connection();

    record Admit(long connection, Entity player, Token token) implements Reply {}

    record Dismiss(long connection, Goodbye reason) implements Reply {}
}
