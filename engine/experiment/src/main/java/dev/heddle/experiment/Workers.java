package dev.heddle.experiment;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Works through numbered jobs on threads of its own, which have all ended when it returns. */
final class Workers {
    interface Job {
        /** It should end early once {@link Workers#isStopping} says so. */
        void run(int number) throws IOException;
    }

    /** A flag and no interrupt, which a model could swallow or take for a failure. */
    private volatile boolean isStopping;

    boolean isStopping() {
        return isStopping;
    }

    /** The first job that throws stops the others. */
    void run(int[] numbers, int threads, Job job) throws IOException, InterruptedException {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable work = () -> {
            try {
                for (int at = next.getAndIncrement(); at < numbers.length && !isStopping; at = next.getAndIncrement()) {
                    job.run(numbers[at]);
                }
            } catch (IOException | RuntimeException | Error thrown) {
                failure.compareAndSet(null, thrown);
                isStopping = true;
            }
        };
        List<Thread> started = new ArrayList<>();
        try {
            while (started.size() < Math.min(threads, numbers.length)) {
                Thread thread = new Thread(work, "heddle-sweep-" + started.size());
                thread.start();
                started.add(thread);
            }
            for (Thread thread : started) {
                thread.join();
            }
        } finally {
            isStopping = true;
            started.forEach(Workers::awaitEnd);
        }
        if (failure.get() != null) {
            throw new IOException(
                    "The sweep has stopped, and goes on when it is run again: " + failure.get(), failure.get());
        }
    }

    private static void awaitEnd(Thread thread) {
        boolean wasInterrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException again) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
