package dev.heddle.internal.run;

import java.util.random.RandomGenerator;

/**
 * A generator whose common methods give the same numbers on every JDK. The JDK's own defaults have changed between
 * releases, so each is defined here from {@link #nextLong()}.
 */
public interface StableRandom extends RandomGenerator {
    @Override
    default boolean nextBoolean() {
        return nextLong() < 0;
    }

    @Override
    default int nextInt() {
        return (int) (nextLong() >>> Integer.SIZE);
    }

    @Override
    default int nextInt(int bound) {
        return nextInt(0, bound);
    }

    @Override
    default int nextInt(int origin, int bound) {
        return (int) nextLong(origin, bound);
    }

    @Override
    default long nextLong(long bound) {
        return nextLong(0, bound);
    }

    @Override
    default long nextLong(long origin, long bound) {
        if (origin >= bound) {
            throw emptyRange(origin, bound);
        }
        long highest = bound - origin - 1;
        long mask = highest == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(highest);
        long offset;
        do {
            offset = nextLong() & mask;
        } while (Long.compareUnsigned(offset, highest) > 0);
        return origin + offset;
    }

    @Override
    default float nextFloat() {
        return (nextLong() >>> 40) * 0x1p-24f;
    }

    @Override
    default float nextFloat(float bound) {
        return nextFloat(0, bound);
    }

    @Override
    default float nextFloat(float origin, float bound) {
        return Math.min((float) nextDouble(origin, bound), Math.nextDown(bound));
    }

    @Override
    default double nextDouble() {
        return (nextLong() >>> 11) * 0x1p-53;
    }

    @Override
    default double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    @Override
    default double nextDouble(double origin, double bound) {
        if (!(origin < bound && Double.isFinite(origin) && Double.isFinite(bound))) {
            throw emptyRange(origin, bound);
        }
        double fraction = nextDouble();
        return Math.max(origin, Math.min(origin * (1 - fraction) + bound * fraction, Math.nextDown(bound)));
    }

    @Override
    default double nextGaussian() {
        return StrictMath.sqrt(2 * nextExponential()) * StrictMath.cos(2 * Math.PI * nextDouble());
    }

    @Override
    default double nextGaussian(double mean, double deviation) {
        if (!(deviation >= 0)) {
            throw new IllegalArgumentException("The standard deviation is " + deviation + "; it must not be negative.");
        }
        return mean + deviation * nextGaussian();
    }

    @Override
    default double nextExponential() {
        return 0 - StrictMath.log(1 - nextDouble());
    }

    private static IllegalArgumentException emptyRange(Number origin, Number bound) {
        return new IllegalArgumentException(
                "No number lies from " + origin + " up to " + bound + ". Give a finite bound above the origin.");
    }
}
