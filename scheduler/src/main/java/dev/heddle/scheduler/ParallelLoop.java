package dev.heddle.scheduler;

import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * A reusable loop over numbered chunks, which idle members of a {@link WorkerGroup} may join.
 *
 * <p>The <em>owner</em>, who calls {@link #run}, takes chunks like anyone else and waits only for chunks that another
 * thread is already running. So a loop needs no helper and cannot deadlock, whatever the pool is doing.
 *
 * <p>The next chunk and the end share one word, so a claim is valid even for a helper that arrives from an earlier run.
 * Writing that word publishes the owner's state to whoever claims; decrementing {@code unfinished} publishes a chunk's
 * writes to the owner.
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

    /**
     * A claim takes this part of its thread's share of what is left: few claims at first, and small ones to finish
     * together.
     */
    private static final int CLAIMS_PER_SHARE = 4;

    private final WorkerGroup workers;
    private final Chunks chunks;
    private final LongSupplier clock;
    private final AtomicLong nextAndEnd = new AtomicLong();
    private final AtomicInteger unfinished = new AtomicInteger();
    private final EarliestFailure failures = new EarliestFailure();
    private final Wait ownerWait = new Wait(() -> unfinished.get() == 0);
    private boolean wasCostly = true;

    /** How long the owner's own chunks of the present run took, without the time to claim them or call helpers. */
    private long ownNanos;

    public ParallelLoop(WorkerGroup workers, Chunks chunks) {
        this(workers, chunks, System::nanoTime);
    }

    ParallelLoop(WorkerGroup workers, Chunks chunks, LongSupplier clock) {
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
        if (count <= 1 || workers.lanes() == 1) {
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
        do {
            int to = (int) Math.min(count, (long) done * PROBE_GROWTH + 1);
            chunks.run(done, to, lane);
            done = to;
        } while (done < count && (clock.getAsLong() - start) / done * (count - done) < WORTH_SHARING_NANOS);
        return done;
    }

    private void share(int from, int count, int lane) {
        StackRoom.require();
        unfinished.setPlain(count - from);
        nextAndEnd.set((long) count << Integer.SIZE | from);
        ParallelLoop enclosing = workers.open(this, lane);
        ownNanos = 0;
        long ranHere = 0;
        for (int ran = runSome(lane, true); ran > 0; ran = runSome(lane, true)) {
            ranHere += ran;
        }
        // If helpers took every chunk, the cost is unknown, and the next run finds it out by starting alone.
        wasCostly = ranHere > 0 && ownNanos / ranHere * count >= WORTH_SHARING_NANOS;
        ownerWait.await();
        workers.closeLoop(lane, enclosing);
        failures.rethrowEarliest();
    }

    int availableChunks() {
        return unclaimed(nextAndEnd.get());
    }

    private static int unclaimed(long nextAndEnd) {
        return (int) (nextAndEnd >>> Integer.SIZE) - (int) nextAndEnd;
    }

    /** Runs the next few chunks, if there are any, and returns how many. */
    int runSome(int lane) {
        return runSome(lane, false);
    }

    private int runSome(int lane, boolean timed) {
        long claim;
        int count;
        do {
            claim = nextAndEnd.get();
            if (unclaimed(claim) == 0) {
                return 0;
            }
            count = Math.max(1, unclaimed(claim) / (CLAIMS_PER_SHARE * workers.lanes()));
        } while (!nextAndEnd.compareAndSet(claim, claim + count));
        int first = (int) claim;
        try {
            workers.tookWork(lane);
            if (!failures.anyBefore(first)) {
                long start = timed ? clock.getAsLong() : 0;
                chunks.run(first, first + count, lane);
                if (timed) {
                    ownNanos += clock.getAsLong() - start;
                }
            }
        } catch (Throwable thrown) {
            failures.add(first, thrown);
        }
        if (unfinished.addAndGet(-count) == 0) {
            ownerWait.signal();
        }
        return count;
    }

    /** Throws what a chunk threw as it is, even a checked exception. */
    public static void rethrow(Throwable thrown) {
        EarliestFailure.<RuntimeException>throwUnchecked(thrown);
    }
}
