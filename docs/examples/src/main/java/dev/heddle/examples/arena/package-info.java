/**
 * An authoritative game server on Netty. {@code Server} puts its parts together. {@code Arena}, {@code Players} and
 * {@code Broadcast} run on the loop; {@code Network} and {@code Connection} run on Netty's thread.
 */
@NullMarked
package dev.heddle.examples.arena;

import org.jspecify.annotations.NullMarked;
