package dev.heddle.examples.arena;

import java.time.Duration;

/**
 * What clients can make a server hold.
 *
 * @param connections how many may be open, whether or not they have joined
 * @param players how many may exist, those that are away included
 * @param backlogBytes how much may wait for one client, in Netty and again in its socket
 * @param timeToJoin how long a connection may stay without joining
 * @param timeToReturn how long a player is kept without a connection
 */
record Limits(int connections, int players, int backlogBytes, Duration timeToJoin, Duration timeToReturn) {
    static final Limits DEFAULT = new Limits(500, 1_000, 128 * 1024, Duration.ofSeconds(10), Duration.ofSeconds(30));
}
