package dev.heddle.scheduler;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A driver, and helpers borrowed from a pool, who share the open graph's jobs and the open loops' chunks.
 *
 * <p>Each member has a <em>lane</em>, a number under which callers keep per-thread state. Lane 0 is the driver:
 * whichever thread is calling in, one at a time. Every other lane has one {@link Helper}, which is <em>resting</em> (in
 * the {@code resting} set), <em>searching</em> (queued in the pool, or looking for work) or <em>working</em>. Nobody
 * waits for a helper that has not taken work, so the driver alone finishes when the pool is busy or shut down.
 *
 * <p>No work that is worth a thread is left lying while a helper rests. Whoever takes work calls up to two helpers for
 * what remains and no searcher covers, so the number at work doubles with each round of waking. A searcher stops
 * counting as one either by taking work, and then it makes that same call, or by resting, and then it looks once more.
 * All of that state is volatile, so of a publisher and a helper that is about to rest, at least one sees the other.
 */
public final class WorkerGroup {
    public static final int DRIVER_LANE = 0;

    /** Each call costs the caller some microseconds, which its own work then waits for. */
    private static final int MOST_CALLS_AT_ONCE = 2;

    /** A thread beyond the cores only takes turns with the others, unless they block. That pays for work this long. */
    static final long NANOS_BEYOND_THE_CORES = 1_000_000;

    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int MOST_CALLS_SKIPPED = 1_024;
    private static final int OPENINGS_BETWEEN_RECALLS = 1_024;

    static {
        // The JVM links these calls on their first use, which allocates. That use may follow a job that has filled the
        // heap.
        Counter counter = new Counter();
        counter.publish(counter.addAndGet(1));
        counter.compareAndSet(1, 0);
        AtomicReferenceArray<@Nullable Object> slots = new AtomicReferenceArray<>(1);
        slots.set(0, slots.get(0));
        LockSupport.unpark(null);
    }

    /** Changes whenever there may be something new for a waiting thread, which reads nothing else. */
    final Counter offers = new Counter();

    final int cores;

    private final @Nullable ForkJoinPool pool;
    private final boolean alwaysForks;
    private final Helper[] helpers;
    private final ReadySet resting;
    private final Counter searching = new Counter();
    private final Counter workExpected = new Counter();
    private final AtomicReferenceArray<@Nullable ParallelLoop> loops;
    private @Nullable Random shuffler;
    private int openingsByDriver;
    private volatile @Nullable GraphRunner graph;
    private volatile @Nullable ClassLoader contextLoader;

    /** How calls for helpers back off from a pool that throws. Threads race for both, which only changes the delay. */
    private int callsToSkip;

    private int nextCallsToSkip;

    /** A worker group of the driver alone. */
    public WorkerGroup() {
        this(null, 1, false);
    }

    /** A worker group of the driver alone, who takes ready jobs and chunks in an order drawn from a seed. */
    public static WorkerGroup shuffling(long seed) {
        WorkerGroup workers = new WorkerGroup();
        workers.shuffler = new Random(new SplittableRandom(seed).nextLong());
        return workers;
    }

    /**
     * A worker group of {@code threads} members, the driver included.
     *
     * @param alwaysForks whether to share even work that is too cheap to gain from it
     */
    public WorkerGroup(@Nullable ForkJoinPool pool, int threads, boolean alwaysForks) {
        this(pool, threads, alwaysForks, CORES);
    }

    WorkerGroup(@Nullable ForkJoinPool pool, int threads, boolean alwaysForks, int cores) {
        this.cores = cores;
        if (threads < 1 || (pool == null && threads > 1)) {
            throw new IllegalArgumentException(
                    "A worker group needs at least one thread, and a pool for more: " + threads);
        }
        this.pool = pool;
        this.alwaysForks = alwaysForks;
        loops = new AtomicReferenceArray<>(threads);
        helpers = new Helper[threads - 1];
        resting = new ReadySet(helpers.length);
        for (int index = 0; index < helpers.length; index++) {
            helpers[index] = new Helper(this, index + 1);
            resting.add(index);
        }
    }

    public int lanes() {
        return helpers.length + 1;
    }

    /**
     * Says whether the driver is in the middle of something that will soon have more work. It changes only the speed.
     */
    public void expectWork(boolean isExpected) {
        if (helpers.length > 0) {
            workExpected.publish(isExpected ? 1 : 0);
        }
    }

    /** A helper should not hold a thread that the pool needs, or a core that another member does. */
    boolean expectsWorkFor(int lane) {
        return workExpected.get() != 0
                && lane < cores
                && pool != null
                && !pool.hasQueuedSubmissions()
                && pool.getQueuedTaskCount() == 0;
    }

    /** Makes helpers run their work under the calling thread's context class loader. */
    public void adoptContextLoader() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        if (contextLoader != loader) {
            contextLoader = loader;
        }
    }

    /** Lets go of the context class loader, which a helper stuck in a busy pool's queue would otherwise keep alive. */
    public void releaseContextLoader() {
        contextLoader = null;
    }

    @Nullable
    ClassLoader contextLoader() {
        return contextLoader;
    }

    public boolean alwaysForks() {
        return alwaysForks;
    }

    @Nullable
    Random shuffler() {
        return shuffler;
    }

    /** Returns the graph that this one hides until it is closed, if the driver started it from one of its jobs. */
    @Nullable
    GraphRunner open(GraphRunner runner) {
        recallDroppedHelpers();
        GraphRunner enclosing = graph;
        graph = runner;
        return enclosing;
    }

    void closeGraph(@Nullable GraphRunner enclosing) {
        graph = enclosing;
        if (enclosing != null) {
            offer();
        }
    }

    void offer() {
        offers.addAndGet(1);
    }

    /** Returns the loop that this one hides until it is closed, if it was started from another's chunk. */
    @Nullable
    ParallelLoop open(ParallelLoop loop, int lane) {
        if (lane == DRIVER_LANE) {
            recallDroppedHelpers();
        }
        ParallelLoop enclosing = loops.getAndSet(lane, loop);
        offer();
        return enclosing;
    }

    void closeLoop(int lane, @Nullable ParallelLoop enclosing) {
        loops.set(lane, enclosing);
        if (enclosing != null) {
            offer();
        }
    }

    /**
     * Now and then takes back the helpers that have been called, but are in none of the pool's queues. A worker of JDK
     * 17 drops the task that it has just taken if it then fails to start another thread. Taking back a helper that was
     * about to start does no harm.
     */
    private void recallDroppedHelpers() {
        if (++openingsByDriver % OPENINGS_BETWEEN_RECALLS != 0
                || pool == null
                || pool.hasQueuedSubmissions()
                || pool.getQueuedTaskCount() > 0) {
            return;
        }
        for (int index = 0; index < helpers.length; index++) {
            if (helpers[index].claimRun()) {
                rest(index + 1);
            }
        }
    }

    /** Runs a job or else joins a loop, and says whether it found any. Jobs go first as they open up more work. */
    boolean work(int lane) {
        GraphRunner runner = graph;
        if (runner != null && runner.runOne(lane)) {
            return true;
        }
        for (int owner = 0; owner < loops.length(); owner++) {
            ParallelLoop loop = loops.get(owner);
            if (loop != null && loop.join(lane)) {
                return true;
            }
        }
        return false;
    }

    /** The number of jobs and of places in loops that any member could take now. */
    int availableWork() {
        GraphRunner runner = graph;
        return (runner == null ? 0 : runner.availableJobs()) + freePlaces();
    }

    /** The number of threads that this work is worth. */
    private int threadsWanted() {
        GraphRunner runner = graph;
        return (runner == null ? 0 : runner.threadsWanted(lanes() > cores && lanes() - resting.size() >= cores))
                + freePlaces();
    }

    private int freePlaces() {
        int places = 0;
        for (int owner = 0; owner < loops.length(); owner++) {
            ParallelLoop loop = loops.get(owner);
            places += loop == null ? 0 : loop.freePlaces();
        }
        return places;
    }

    /** Called by whoever has just taken a job or its first chunks of a loop, before running it. */
    void tookWork(int lane) {
        if (lane != DRIVER_LANE && helpers[lane - 1].startWorking()) {
            searching.addAndGet(-1);
        }
        GraphRunner runner = graph;
        if (runner != null && runner.isDriverParked() && availableWork() > 0) {
            runner.wakeDriver();
        }
        if (resting.size() > 0) {
            callHelpers(Math.min(MOST_CALLS_AT_ONCE, threadsWanted() - (int) searching.get()));
        }
    }

    void startSearching() {
        searching.addAndGet(1);
    }

    /** Sends a searching helper to rest. It must not touch its own state afterwards: it may be running elsewhere. */
    void rest(int lane) {
        withdraw(lane);
        if (threadsWanted() > 0) {
            callHelpers(1);
        }
    }

    private void withdraw(int lane) {
        searching.addAndGet(-1);
        resting.add(lane - 1);
    }

    private void callHelpers(int wanted) {
        for (int called = 0; called < wanted && pool != null && !pool.isShutdown(); called++) {
            if (callsToSkip > 0) {
                callsToSkip--;
                return;
            }
            int index = resting.take();
            if (index == ReadySet.NONE || !call(pool, index)) {
                return;
            }
        }
    }

    private boolean call(ForkJoinPool from, int index) {
        startSearching();
        helpers[index].expectRun();
        try {
            from.execute(helpers[index]);
            if (nextCallsToSkip != 0) {
                nextCallsToSkip = 0;
            }
            return true;
        } catch (Throwable thrown) {
            // The pool may have queued the helper first, or even started it. So the helper decides who has its lane.
            if (helpers[index].claimRun()) {
                withdraw(index + 1);
            }
            if (!(thrown instanceof RejectedExecutionException)) {
                // Failing to start a thread is slow, and each try may leave a task in the queue.
                callsToSkip = nextCallsToSkip;
                nextCallsToSkip = Math.min(MOST_CALLS_SKIPPED, 2 * nextCallsToSkip + 1);
            }
            return false;
        }
    }
}
