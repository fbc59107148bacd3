package dev.heddle.scheduler;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * What a pool runs for one of a {@link WorkerGroup}'s lanes. It works until it has found nothing for a while, then
 * rests.
 *
 * <p>Its fields belong to the thread that is running it, and pass to the next through the worker group's set of resting
 * helpers and the pool's queue.
 *
 * <p>It must not be a reused {@code ForkJoinTask}, although that would save an allocation. A pool's worker takes a task
 * by comparing a slot with the task it saw there. If it stalls first, and the same task has come round to that slot
 * again, it moves the queue's base backwards and strands other people's tasks.
 */
final class Helper implements Runnable {
    /** Long enough to bridge the gap between two graphs, short enough that an idle worker group uses no CPU. */
    static final long LINGER_NANOS = 50_000;

    private static final int MOST_ROUNDS = 10;

    private final WorkerGroup workers;
    private final int lane;
    private final Wait forWork;
    private final AtomicBoolean runExpected = new AtomicBoolean();
    private boolean working;

    Helper(WorkerGroup workers, int lane) {
        this.workers = workers;
        this.lane = lane;
        forWork = new Wait(() -> workers.availableWork() > 0, workers.offers);
    }

    /** Precedes each submission to the pool. */
    void expectRun() {
        runExpected.set(true);
    }

    /**
     * Succeeds once for each submission: for a thread of the pool, or for a submitter that takes it back because the
     * pool threw or dropped it. A task that was taken back may still be run later. It then does nothing, or stands in
     * for a newer one.
     */
    boolean claimRun() {
        return runExpected.getAndSet(false);
    }

    @Override
    public void run() {
        if (!claimRun()) {
            return;
        }
        Thread thread = Thread.currentThread();
        ClassLoader ownLoader = thread.getContextClassLoader();
        // The thread may be in the middle of other work: a pool also runs tasks on threads that wait for it.
        boolean ownInterrupt = Thread.interrupted();
        do {
            while (workers.work(lane)) {
                // An interrupt that one job left behind must not hit the next.
                Thread.interrupted();
            }
            if (working) {
                working = false;
                workers.startSearching();
            }
        } while (linger());
        workers.rest(lane);
        useLoader(ownLoader);
        if (ownInterrupt) {
            thread.interrupt();
        }
    }

    /**
     * Says whether work appeared. Waking takes far longer than looking, so it waits out the serial parts of a stage.
     */
    private boolean linger() {
        for (int round = 1; !forWork.spin(LINGER_NANOS); round++) {
            if (round == MOST_ROUNDS || !workers.expectsWorkFor(lane)) {
                return false;
            }
        }
        return true;
    }

    /** Prepares for a job or chunk that was just taken, and says whether that ended a search. */
    boolean startWorking() {
        useLoader(workers.contextLoader());
        boolean wasSearching = !working;
        working = true;
        return wasSearching;
    }

    private static void useLoader(@Nullable ClassLoader loader) {
        Thread thread = Thread.currentThread();
        if (thread.getContextClassLoader() != loader) {
            try {
                thread.setContextClassLoader(loader);
            } catch (SecurityException refused) {
                // Some JDKs fix the loader of the common pool's threads; the work itself can still run.
            }
        }
    }
}
