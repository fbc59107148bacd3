package dev.heddle.bench.scale;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Measures one workload at one thread count. In each round three contestants run the same frames in turn: an app on one
 * thread, an app on all of them, and copies of the first on plain threads. A machine whose speed drifts then treats
 * them alike, and each figure is the median of the rounds.
 *
 * @param cores the most plain threads that can gain anything
 */
record Trial(int warmUpRounds, int rounds, int frames, int cores) {
    /** So many that the profiler's forecast is the longest chain of measured work. */
    private static final int UNLIMITED_THREADS = 1 << 16;

    Result run(Workload workload, int threads) {
        return run(workload, workload::start, threads);
    }

    Result run(Workload workload, IntFunction<Load> start, int threads) {
        List<Load> copies = IntStream.range(0, Math.min(threads, cores))
                .mapToObj(copy -> start.apply(1))
                .toList();
        try (Load alone = start.apply(1);
                Load shared = start.apply(threads)) {
            double[] times = new double[rounds];
            double[] speedUps = new double[rounds];
            double[] plainGains = new double[rounds];
            for (int round = -warmUpRounds; round < rounds; round++) {
                double onOne = nanosOf(() -> alone.run(frames));
                double onAll = nanosOf(() -> shared.run(frames));
                double sideBySide = nanosOf(() -> runSideBySide(copies));
                if (round >= 0) {
                    times[round] = onAll / frames;
                    speedUps[round] = onOne / onAll;
                    plainGains[round] = copies.size() * onOne / sideBySide;
                }
            }
            boolean agrees = shared.checksum().getAsLong() == alone.checksum().getAsLong();
            Median median = new Median();
            return new Result(
                    workload,
                    threads,
                    median.evaluate(times),
                    median.evaluate(speedUps),
                    median.evaluate(plainGains),
                    serialShareOf(start.apply(copies.size())),
                    agrees);
        } finally {
            copies.forEach(Load::close);
        }
    }

    private void runSideBySide(List<Load> copies) {
        List<CompletableFuture<Void>> running = new ArrayList<>();
        for (Load copy : copies) {
            running.add(CompletableFuture.runAsync(() -> copy.run(frames), task -> new Thread(task, "plain").start()));
        }
        running.forEach(CompletableFuture::join);
    }

    /** It needs an app with no more threads than cores, or waiting for a core would count as work. */
    private double serialShareOf(Load started) {
        try (Load load = started) {
            load.profiler().start();
            load.run(warmUpRounds * frames);
            double[] shares = new double[rounds];
            for (int round = 0; round < rounds; round++) {
                load.profiler().reset();
                load.run(frames);
                shares[round] = 1 / load.profiler().profile().predictedSpeedUp(UNLIMITED_THREADS);
            }
            return new Median().evaluate(shares);
        }
    }

    private static double nanosOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (double) Math.max(1, System.nanoTime() - start);
    }
}
