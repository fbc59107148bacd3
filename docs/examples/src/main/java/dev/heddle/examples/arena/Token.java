package dev.heddle.examples.arena;

import java.security.SecureRandom;

/** The secret with which a client gets its player back. It is also a component, by which that player is found. */
record Token(long high, long low) {
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Not for systems: their random numbers follow from the app's seed, and so can be guessed. */
    static Token random() {
        return new Token(RANDOM.nextLong(), RANDOM.nextLong());
    }
}
