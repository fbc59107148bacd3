package dev.heddle.scheduler;

import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Runs one {@link JobGraph}, again and again, on a {@link WorkerGroup}.
 *
 * <p>A job is <em>waiting</em> until all its predecessors have finished, <em>ready</em> while it is in a
 * {@link ReadySet}, <em>running</em> on the thread that took it, and then <em>finished</em>. Each of several
 * predecessors adds one to its counter, and the thread that adds the last makes the job ready, so it runs once. Those
 * additions, the ready set and {@code unfinished} are all volatile read-modify-writes: a job's writes happen before its
 * successors' and before {@link #run} returns.
 *
 * <p>Both ready sets are empty between runs, and a helper reads nothing else until it has taken a job. So a helper that
 * still looks at this runner after a run finds nothing, or a job of the next run together with all its state.
 */
public final class GraphRunner {
    /** The work behind a graph's positions. */
    @FunctionalInterface
    public interface Jobs {
        /** Runs a job on a lane, which no other thread is using. */
        void run(int position, int lane);
    }

    private static final int RUNS_BETWEEN_REVIEWS = 16;
    private static final int INLINE_RUNS_BETWEEN_MEASUREMENTS = 128;

    private final WorkerGroup workers;
    private final JobGraph graph;
    private final Jobs jobs;
    private final JobCosts costs;
    private final ReadySet ready;
    private final ReadySet readyForDriver;

    /** By position, for the jobs with several predecessors: how many of those have finished in all shared runs. */
    private final @Nullable Counter[] arrivals;

    private final Counter unfinished = new Counter();
    private final EarliestFailure failures = new EarliestFailure();
    private final Wait driverWait;
    private long runs;
    private boolean measureNextRun;

    public GraphRunner(WorkerGroup workers, JobGraph graph, Jobs jobs) {
        this.workers = workers;
        this.graph = graph;
        this.jobs = jobs;
        costs = new JobCosts(graph, workers.lanes());
        ready = new ReadySet(graph.size());
        readyForDriver = new ReadySet(graph.size());
        arrivals = new Counter[graph.size()];
        for (int position = 0; workers.lanes() > 1 && position < graph.size(); position++) {
            arrivals[position] = graph.predecessorCounts[position] > 1 ? new Counter() : null;
        }
        driverWait = new Wait(this::needsDriver, workers.offers);
    }

    /**
     * Runs every job and returns when none is running. After a job throws no more start, and what the earliest one
     * threw is rethrown. The caller is the worker group's driver.
     */
    public void run() {
        Random shuffler = workers.shuffler();
        if (shuffler != null) {
            Shuffled.runGraph(graph, jobs, shuffler);
        } else if (workers.lanes() == 1 || graph.isChain()) {
            runInOrder();
        } else if (workers.alwaysForks() || costs.worthForking()) {
            runShared();
            if (runs < RUNS_BETWEEN_REVIEWS || runs % RUNS_BETWEEN_REVIEWS == 0 || costs.anyJobHasGrown()) {
                costs.review();
            }
        } else if (measureNextRun || runs % INLINE_RUNS_BETWEEN_MEASUREMENTS == 0) {
            for (int position = 0; position < graph.size(); position++) {
                runMeasured(position, WorkerGroup.DRIVER_LANE);
            }
            costs.review();
            measureNextRun = false;
        } else {
            long start = System.nanoTime();
            runInOrder();
            measureNextRun = costs.isSurprise(System.nanoTime() - start);
        }
        runs++;
    }

    private void runInOrder() {
        for (int position = 0; position < graph.size(); position++) {
            jobs.run(position, WorkerGroup.DRIVER_LANE);
        }
    }

    private void runMeasured(int position, int lane) {
        long start = System.nanoTime();
        jobs.run(position, lane);
        costs.record(position, System.nanoTime() - start);
    }

    private void runShared() {
        StackRoom.require();
        unfinished.publish(graph.size());
        GraphRunner enclosing = workers.open(this);
        for (int rank = 0; rank < graph.size(); rank++) {
            int position = costs.positionOf(rank);
            if (graph.predecessorCounts[position] == 0) {
                makeReady(position);
            }
        }
        workers.offer();
        while (unfinished.get() > 0) {
            if (!workers.work(WorkerGroup.DRIVER_LANE)) {
                driverWait.await();
            }
        }
        workers.closeGraph(enclosing);
        failures.rethrowEarliest();
    }

    private void makeReady(int position) {
        (graph.driverOnly[position] ? readyForDriver : ready).add(costs.rankOf(position));
    }

    private boolean needsDriver() {
        return unfinished.get() == 0 || readyForDriver.size() > 0 || workers.availableWork() > 0;
    }

    int availableJobs() {
        return ready.size();
    }

    int threadsWanted(boolean beyondTheCores) {
        if (workers.alwaysForks()) {
            return ready.size();
        }
        return beyondTheCores ? costs.threadsWorthTakingTurns(ready) : costs.threadsWorthWaking(ready);
    }

    boolean isDriverParked() {
        return driverWait.isParked();
    }

    void wakeDriver() {
        driverWait.signal();
    }

    /** Runs one ready job, if there is any for this lane. */
    boolean runOne(int lane) {
        int rank = lane == WorkerGroup.DRIVER_LANE ? readyForDriver.take() : ReadySet.NONE;
        if (rank == ReadySet.NONE) {
            rank = ready.take();
        }
        if (rank == ReadySet.NONE) {
            return false;
        }
        int position = costs.positionOf(rank);
        try {
            workers.tookWork(lane);
            if (!failures.any()) {
                runMeasured(position, lane);
            }
        } catch (Throwable thrown) {
            failures.add(position, thrown);
        }
        finish(position, lane);
        return true;
    }

    private void finish(int position, int lane) {
        boolean forDriver = false;
        int madeReady = 0;
        for (int successor : graph.successors[position]) {
            Counter arrived = arrivals[successor];
            if (arrived == null || arrived.addAndGet(1) % graph.predecessorCounts[successor] == 0) {
                makeReady(successor);
                madeReady++;
                forDriver |= graph.driverOnly[successor];
            }
        }
        boolean needsDriver = (unfinished.addAndGet(-1) == 0 || forDriver) && lane != WorkerGroup.DRIVER_LANE;
        // This thread takes the next shared job itself, and only then calls others to what is left.
        if (needsDriver || madeReady > 1) {
            workers.offer();
        }
        if (needsDriver) {
            wakeDriver();
        }
    }
}
