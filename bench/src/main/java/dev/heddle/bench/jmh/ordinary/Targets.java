package dev.heddle.bench.jmh.ordinary;

import java.util.Random;

/**
 * Whom each entity chases or hits: one that was drawn at random, so that some are the target of several and some of
 * none.
 */
final class Targets {
    private static final int[] DRAWN =
            new Random(1).ints(Program.ENTITIES, 0, Program.ENTITIES).toArray();

    private Targets() {}

    static int of(int number) {
        return DRAWN[number];
    }
}
