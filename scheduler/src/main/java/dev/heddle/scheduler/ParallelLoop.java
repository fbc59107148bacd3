package dev.heddle.scheduler;

import static java.util.Objects.requireNonNull;

import java.util.Random;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A reusable loop over numbered chunks, which idle members of a {@link WorkerGroup} may join.
 *
 * <p>The <em>owner</em>, who calls {@link #run}, takes chunks like anyone else and waits only for chunks that another
 * thread is already running. So a loop needs no helper and cannot deadlock, whatever the pool is doing.
 *
 * <p>A run has as many <em>places</em> for helpers as its cost is worth. A helper takes one, runs chunks from the
 * {@link ChunkRanges} until none is left, and then closes the remaining places. Subtracting its chunks from
 * {@code unfinished} publishes their writes to the owner.
 */
public final class ParallelLoop {
    /** The work behind a loop's chunks. */
    @FunctionalInterface
    public interface Chunks {
        /** Runs the chunks from {@code from} up to but excluding {@code to}, in order, on a lane of its own. */
        void run(int from, int to, int lane);
    }

    /** Less work than this is done sooner than a helper can share it. */
    public static final long WORTH_SHARING_NANOS = 20_000;

    private static final int PROBE_GROWTH = 4;

    /** A thread is worth waking for this much work. */
    private static final long NANOS_PER_THREAD = WORTH_SHARING_NANOS / 2;

    /** Claiming less than this costs more than it evens out. */
    private static final long NANOS_PER_CLAIM = 2_000;

    private static final long UNKNOWN = -1;

    private final WorkerGroup workers;
    private final Chunks chunks;
    private final LongSupplier clock;
    /**
     * The number of the run in the high half, so that a late helper cannot close the next run's, and its free places.
     */
    private final Counter places = new Counter();

    private final Counter unfinished = new Counter();

    /** How long the chunks of all runs have taken, without the time to call helpers. */
    private final Counter busyNanos = new Counter();

    private final EarliestFailure failures = new EarliestFailure();
    private final Wait ownerWait = new Wait(() -> unfinished.get() == 0, unfinished);

    /** Made before the first place is offered. */
    private @Nullable ChunkRanges ranges;

    private int mostThreads;
    private boolean wasCostly = true;

    /** It rises at once and falls gradually, since a caller may run loops of different costs in turn. */
    private long expectedNanos = UNKNOWN;

    public ParallelLoop(WorkerGroup workers, Chunks chunks) {
        this(workers, chunks, System::nanoTime);
    }

    /** Has it use no more threads than that. Work that never blocks gains nothing from more than there are cores. */
    public ParallelLoop limitedTo(int threads) {
        mostThreads = Math.min(mostThreads, threads);
        return this;
    }

    ParallelLoop(WorkerGroup workers, Chunks chunks, LongSupplier clock) {
        mostThreads = workers.lanes();
        this.clock = clock;
        this.workers = workers;
        this.chunks = chunks;
    }

    /**
     * Runs every chunk and returns when none is running. If chunks throw, all before the first of them have run, and
     * what that one threw is rethrown.
     *
     * @param lane the lane of the calling job, or the driver's
     */
    public void run(int count, int lane) {
        Random shuffler = workers.shuffler();
        if (shuffler != null) {
            Shuffled.runLoop(count, chunks, shuffler);
            return;
        }
        if (count <= 1 || mostThreads == 1) {
            chunks.run(0, count, lane);
            return;
        }
        int done = wasCostly || workers.alwaysForks() ? 0 : runWhileCheap(count, lane);
        if (done < count) {
            share(done, count, lane);
        }
    }

    /** Works alone, in growing steps, until the rest looks worth sharing. Returns the number of chunks done. */
    private int runWhileCheap(int count, int lane) {
        long start = clock.getAsLong();
        int done = 0;
        long rest;
        do {
            int to = (int) Math.min(count, (long) done * PROBE_GROWTH + 1);
            chunks.run(done, to, lane);
            done = to;
            rest = done == count ? 0 : (clock.getAsLong() - start) * (count - done) / done;
        } while (done < count && rest < WORTH_SHARING_NANOS);
        expect(rest);
        return done;
    }

    private void expect(long nanos) {
        expectedNanos = Math.max(nanos, (expectedNanos + nanos) / 2);
    }

    private void share(int from, int count, int lane) {
        StackRoom.require();
        if (ranges == null) {
            ranges = new ChunkRanges(mostThreads);
        }
        int left = count - from;
        int most = Math.min(mostThreads, left);
        int threads = most;
        int shortestClaim = 1;
        if (expectedNanos != UNKNOWN && !workers.alwaysForks()) {
            // By the chunk, since taking turns inflates the whole loop's time, which would then call still more
            // threads.
            long withRoom = expectedNanos / left >= WorkerGroup.NANOS_BEYOND_THE_CORES ? most : workers.cores;
            threads = (int) Math.min(threads, Math.max(2, Math.min(withRoom, expectedNanos / NANOS_PER_THREAD)));
            shortestClaim += (int) (left * NANOS_PER_CLAIM / Math.max(WORTH_SHARING_NANOS, expectedNanos));
        }
        long busyBefore = busyNanos.get();
        unfinished.publish(left);
        ranges.divide(from, count, threads, shortestClaim);
        int run = runOf(places.get()) + 1;
        places.set((long) run << Integer.SIZE | (threads - 1));
        ParallelLoop enclosing = workers.open(this, lane);
        runAll(lane, run, most - threads);
        ownerWait.await();
        workers.closeLoop(lane, enclosing);
        long nanos = busyNanos.get() - busyBefore;
        wasCostly = nanos >= WORTH_SHARING_NANOS;
        expect(nanos);
        failures.rethrowEarliest();
    }

    private static int runOf(long places) {
        return (int) (places >>> Integer.SIZE);
    }

    /** How many more helpers it has room for. */
    int freePlaces() {
        return (int) places.get();
    }

    /** Takes a place, if one is free, and says whether it then ran any chunk. */
    boolean join(int lane) {
        for (long seen = places.get(); (int) seen > 0; seen = places.get()) {
            if (places.compareAndSet(seen, seen - 1)) {
                return runAll(lane, runOf(seen), 0);
            }
        }
        return false;
    }

    /** The owner offers the places that it has withheld if the run turns out far more costly than expected. */
    private boolean runAll(int lane, int run, int withheld) {
        int toOffer = withheld;
        ChunkRanges unclaimed = requireNonNull(ranges);
        int count = unclaimed.count();
        int ran = 0;
        long start = 0;
        for (int turn = 0; turn < count; turn++) {
            for (long span; (span = unclaimed.claim((lane + turn) % count, turn == 0)) != ChunkRanges.NONE; ) {
                int first = ChunkRanges.first(span);
                try {
                    if (ran == 0) {
                        workers.tookWork(lane);
                        start = clock.getAsLong();
                    } else if (toOffer > 0 && clock.getAsLong() - start > 2 * expectedNanos) {
                        places.addAndGet(toOffer);
                        toOffer = 0;
                        workers.offer();
                        workers.tookWork(lane);
                    }
                    if (!failures.anyBefore(first)) {
                        chunks.run(first, ChunkRanges.end(span), lane);
                    }
                } catch (Throwable thrown) {
                    failures.add(first, thrown);
                }
                ran += ChunkRanges.end(span) - first;
            }
        }
        closePlaces(run);
        if (ran > 0) {
            busyNanos.addAndGet(clock.getAsLong() - start);
            if (unfinished.addAndGet(-ran) == 0) {
                ownerWait.signal();
            }
        }
        return ran > 0;
    }

    private void closePlaces(int run) {
        long seen = places.get();
        while (runOf(seen) == run && (int) seen > 0 && !places.compareAndSet(seen, (long) run << Integer.SIZE)) {
            seen = places.get();
        }
    }

    /** Throws what a chunk threw as it is, even a checked exception. */
    public static void rethrow(Throwable thrown) {
        EarliestFailure.<RuntimeException>throwUnchecked(thrown);
    }
}
