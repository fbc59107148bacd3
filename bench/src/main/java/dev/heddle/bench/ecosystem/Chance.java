package dev.heddle.bench.ecosystem;

import java.util.random.RandomGenerator;

/** Random numbers beyond what a row offers. The JDK's bounded methods are avoided, as they vary between releases. */
public final class Chance {
    private Chance() {}

    /** What chance adds to one axis of a velocity in a step. */
    public static float wander(RandomGenerator random) {
        return within(Rules.WANDER, random);
    }

    /** A number from {@code -limit} to {@code limit}. */
    static float within(float limit, RandomGenerator random) {
        return (2 * random.nextFloat() - 1) * limit;
    }
}
