package dev.heddle.internal.task;

import dev.heddle.TaskWork;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs the jobs of one kind of task on its executor, a limited number at once.
 *
 * <p>It hands the executor <em>workers</em>, each of which runs jobs until none waits. This object's lock guards the
 * queue and the number of workers. A worker stops counting only under that lock, on finding the queue empty, and a new
 * job that finds fewer than the limit adds one. So no job waits without a worker. No user code runs under the lock.
 */
final class JobQueue {
    private final TaskType type;
    private final Set<Job> waiting = new LinkedHashSet<>();
    private int workers;

    JobQueue(TaskType type) {
        this.type = type;
    }

    TaskWork<Object> work() {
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
        // An executor that throws may have queued the worker all the same. Whoever comes first accounts for it.
        AtomicBoolean claimed = new AtomicBoolean();
        try {
            type.executor().execute(() -> {
                if (!claimed.getAndSet(true)) {
                    runJobs();
                }
            });
        } catch (RuntimeException | OutOfMemoryError refused) {
            if (!claimed.getAndSet(true)) {
                loseWorker().forEach(stranded -> stranded.setException(refused));
            }
        }
    }

    /** A job that is running keeps its worker until its work returns. */
    void cancel(Job job) {
        synchronized (this) {
            waiting.remove(job);
        }
        job.cancel(true);
    }

    private void runJobs() {
        for (Job job = next(); job != null; job = next()) {
            job.run();
            if (job.isCancelled()) {
                // The interrupt was for that job alone. It has arrived by the time run returns.
                Thread.interrupted();
            }
        }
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

    /** Returns the jobs that no worker is left to run. */
    private synchronized List<Job> loseWorker() {
        List<Job> stranded = --workers == 0 ? List.copyOf(waiting) : List.of();
        stranded.forEach(waiting::remove);
        return stranded;
    }
}
