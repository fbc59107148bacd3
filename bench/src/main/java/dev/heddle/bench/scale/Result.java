package dev.heddle.bench.scale;

/**
 * One workload at one thread count.
 *
 * @param speedUp against one thread
 * @param onPlainThreads what as many plain threads gain when each runs a copy of the one-thread app
 * @param serialShare the part of a frame's work, from 0 to 1, that no number of threads could share
 * @param agrees whether its checksum is that of one thread
 */
record Result(
        Workload workload,
        int threads,
        double frameNanos,
        double speedUp,
        double onPlainThreads,
        double serialShare,
        boolean agrees) {}
