package dev.heddle.internal.frame;

import dev.heddle.scheduler.Pools;
import dev.heddle.scheduler.WorkerGroup;
import java.util.OptionalLong;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** Where an app's helpers come from: the user's pool, the one that all apps share, or one of its own. */
final class Threads {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** A holder, so that the pool exists only once an app needs it. */
    private static final class Shared {
        static final ForkJoinPool POOL = Pools.create("heddle-worker", CORES);
    }

    final WorkerGroup workers;
    private final @Nullable ForkJoinPool ownPool;

    Threads(AppSettings settings) {
        ForkJoinPool given = settings.pool;
        int threads = settings.threads.orElse(given != null ? given.getParallelism() + 1 : CORES);
        OptionalLong shuffleSeed = settings.shuffleSeed;
        // The shared pool could not supply so many at once.

        ownPool = given == null && threads > CORES && shuffleSeed.isEmpty()
                ? Pools.create("heddle-app-worker", threads - 1)
                : null;
        if (shuffleSeed.isPresent()) {
            workers = WorkerGroup.shuffling(shuffleSeed.getAsLong());
        } else if (threads == 1) {
            workers = new WorkerGroup();
        } else {
            ForkJoinPool pool = given != null ? given : ownPool != null ? ownPool : Shared.POOL;
            workers = new WorkerGroup(pool, threads, settings.alwaysParallel);
        }
    }

    void release() {
        workers.releaseContextLoader();
        if (ownPool != null) {
            Pools.stop(ownPool);
        }
    }
}
