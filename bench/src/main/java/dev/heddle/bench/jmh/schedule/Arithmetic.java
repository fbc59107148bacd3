package dev.heddle.bench.jmh.schedule;

/** Work that takes time and touches no memory: a chain of multiplications, each of which needs the one before. */
final class Arithmetic {
    /** On the machine in the manual. */
    static final int STEPS_PER_MICROSECOND = 580;

    private Arithmetic() {}

    static long run(long seed, int steps) {
        long value = seed;
        for (int step = 0; step < steps; step++) {
            value = (value ^ step) * 6364136223846793005L;
        }
        return value;
    }
}
