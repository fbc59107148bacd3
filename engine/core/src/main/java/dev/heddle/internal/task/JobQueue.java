package dev.heddle.internal.task;

import dev.heddle.TaskWork;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs the jobs of one kind of task on its executor, a limited number at once.
 *
 * <p>It hands the executor <em>workers</em>, each of which runs a job, and then goes to the back of the executor's
 * queue if more wait. This object's lock guards the queue and the number of workers. A worker stops counting only under
 * that lock, on finding the queue empty, and a new job that finds fewer than the limit adds one. So no job waits
 * without a worker. No user code runs under the lock.
 */
final class JobQueue {
    private final TaskType type;
    private final Set<Job> waiting = new LinkedHashSet<>();
    private int workers;

    JobQueue(TaskType type) {
        this.type = type;
    }

    TaskWork<Object> taskWork() {
        return type.work();
    }

    void add(Job job) {
        synchronized (this) {
            waiting.add(job);
            if (workers == type.maxInFlight()) {
                return;
            }
            workers++;
        }
        Throwable refusal = submitWorker(this::work);
        if (refusal != null) {
            loseWorker(refusal);
        }
    }

    /** Returns what the executor threw, if the worker will therefore never run. */
    private @Nullable Throwable submitWorker(Runnable worker) {
        // An executor that throws may have queued the worker all the same. Whoever comes first accounts for it.
        AtomicBoolean claimed = new AtomicBoolean();
        try {
            type.executor().execute(() -> {
                if (!claimed.getAndSet(true)) {
                    worker.run();
                }
            });
            return null;
        } catch (RuntimeException | OutOfMemoryError refused) {
            return claimed.getAndSet(true) ? null : refused;
        }
    }

    /** A job that is running keeps its worker until its work returns. */
    void cancel(Job job) {
        synchronized (this) {
            waiting.remove(job);
        }
        job.cancel(true);
    }

    private void work() {
        for (Job job = next(); job != null; job = next()) {
            job.run();
            if (job.isCancelled()) {
                // The interrupt was for that job alone. It has arrived by the time run returns.
                Thread.interrupted();
            }
            if (hasWaiting() && !keepsThread()) {
                return;
            }
        }
    }

    /**
     * Lets other tasks have the thread first, and says whether this worker must go on here all the same. It must if the
     * executor runs it directly, which would otherwise nest without end, or has been shut down without an interrupt.
     */
    private boolean keepsThread() {
        AtomicReference<@Nullable Thread> submitter = new AtomicReference<>(Thread.currentThread());
        Throwable refusal = submitWorker(() -> {
            if (!submitter.compareAndSet(Thread.currentThread(), null)) {
                work();
            }
        });
        boolean ranDirectly = submitter.getAndSet(null) == null;
        if (refusal != null && Thread.currentThread().isInterrupted()) {
            loseWorker(refusal);
            return false;
        }
        return ranDirectly || refusal != null;
    }

    private synchronized boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    private synchronized @Nullable Job next() {
        if (waiting.isEmpty()) {
            workers--;
            return null;
        }
        Job first = waiting.iterator().next();
        waiting.remove(first);
        return first;
    }

    /** Fails the jobs that no worker is left to run. */
    private void loseWorker(Throwable cause) {
        List<Job> stranded;
        synchronized (this) {
            stranded = --workers == 0 ? List.copyOf(waiting) : List.of();
            stranded.forEach(waiting::remove);
        }
        stranded.forEach(job -> job.setException(cause));
    }
}
