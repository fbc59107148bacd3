package dev.heddle.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Predicts how long a graph takes on some number of threads, by playing the executor's rules on given costs: a free
 * thread takes the ready job with the longest remaining path, and joins a loop only if no job is ready.
 *
 * <p>It takes threads to be equally fast however many run, so it knows nothing of shared caches or memory bandwidth.
 */
public final class Forecast {
    /**
     * What a job costs, in nanoseconds of one thread.
     *
     * @param serial the part that its own thread must do
     * @param parallel the part that other threads may share
     * @param width the most threads that can share it, at least 1
     */
    public record Cost(double serial, double parallel, double width) {
        /** The job's time with so many threads to itself. */
        public double on(double threads) {
            return serial + parallel / Math.min(threads, width);
        }
    }

    private static final class Running {
        final int position;
        double serial;
        double parallel;
        double threads;

        Running(int position, Cost cost) {
            this.position = position;
            serial = cost.serial;
            parallel = cost.parallel;
        }

        double timeToNextPhase() {
            return serial > 0 ? serial : parallel / threads;
        }

        void advance(double time) {
            // Compared, not subtracted, so that rounding never leaves a crumb of work.
            boolean endsPhase = time >= timeToNextPhase();
            if (serial > 0) {
                serial = endsPhase ? 0 : serial - time;
            } else {
                parallel = endsPhase ? 0 : parallel - time * threads;
            }
        }
    }

    private final JobGraph graph;
    private final List<Cost> costs;
    private final int threads;
    private final int[] waitingFor;
    private final NavigableSet<Integer> ready;
    private final List<Running> running = new ArrayList<>();

    private Forecast(JobGraph graph, List<Cost> costs, int threads) {
        this.graph = graph;
        this.costs = costs;
        this.threads = threads;
        waitingFor = graph.predecessorCounts.clone();
        double[] remaining =
                graph.longestPathsFrom(position -> costs.get(position).on(threads));
        ready = new TreeSet<>(Comparator.<Integer>comparingDouble(position -> -remaining[position])
                .thenComparing(Comparator.naturalOrder()));
        IntStream.range(0, graph.size())
                .filter(position -> waitingFor[position] == 0)
                .forEach(ready::add);
    }

    /** The time of one run, with the costs by position. As in the executor, the jobs overlap only if that pays. */
    public static double nanos(JobGraph graph, List<Cost> costs, int threads) {
        double inOrder = costs.stream().mapToDouble(cost -> cost.on(threads)).sum();
        return Math.min(inOrder, nanosWithFreeSharing(graph, costs, threads) + JobCosts.overhead(graph.size()));
    }

    /** The time of one run if handing jobs to other threads cost nothing. */
    public static double nanosWithFreeSharing(JobGraph graph, List<Cost> costs, int threads) {
        return new Forecast(graph, costs, threads).play();
    }

    private double play() {
        double now = 0;
        for (startJobs(); !running.isEmpty(); startJobs()) {
            lendSpareThreads();
            double step =
                    running.stream().mapToDouble(Running::timeToNextPhase).min().orElseThrow();
            running.forEach(job -> job.advance(step));
            running.removeIf(this::finishIfDone);
            now += step;
        }
        return now;
    }

    private void startJobs() {
        boolean driverTaken = running.stream().anyMatch(job -> graph.driverOnly[job.position]);
        for (Iterator<Integer> next = ready.iterator(); next.hasNext() && running.size() < threads; ) {
            int position = next.next();
            if (!(driverTaken && graph.driverOnly[position])) {
                driverTaken |= graph.driverOnly[position];
                running.add(new Running(position, costs.get(position)));
                next.remove();
            }
        }
    }

    private void lendSpareThreads() {
        double spare = threads - running.size();
        for (Running job : running) {
            double lent = job.serial > 0 ? 0 : Math.min(spare, costs.get(job.position).width - 1);
            job.threads = 1 + lent;
            spare -= lent;
        }
    }

    private boolean finishIfDone(Running job) {
        if (job.serial > 0 || job.parallel > 0) {
            return false;
        }
        for (int successor : graph.successors[job.position]) {
            if (--waitingFor[successor] == 0) {
                ready.add(successor);
            }
        }
        return true;
    }
}
