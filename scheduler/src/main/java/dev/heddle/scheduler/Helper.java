package dev.heddle.scheduler;

import java.util.concurrent.ForkJoinTask;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pool task behind one of a {@link Crew}'s lanes. It works until it has found nothing for a while, then rests.
 *
 * <p>It never completes, so the same task can be submitted again without allocation. Its fields belong to the thread
 * that is running it, and pass to the next through the crew's set of resting helpers and the pool's queue.
 */
@SuppressWarnings("serial") // Never serialized.
final class Helper extends ForkJoinTask<@Nullable Void> {
    /** Long enough to bridge the gap between two graphs, short enough that an idle crew uses no CPU. */
    private static final long LINGER_NANOS = 50_000;

    private final Crew crew;
    private final int lane;
    private final BooleanSupplier workAppeared;
    private boolean working;

    Helper(Crew crew, int lane) {
        this.crew = crew;
        this.lane = lane;
        workAppeared = () -> crew.availableWork() > 0;
    }

    @Override
    protected boolean exec() {
        Thread thread = Thread.currentThread();
        ClassLoader ownLoader = thread.getContextClassLoader();
        do {
            while (crew.work(lane)) {
                // An interrupt that one job left behind must not hit the next.
                Thread.interrupted();
            }
            if (working) {
                working = false;
                crew.startSearching();
            }
        } while (Wait.spinUntil(workAppeared, LINGER_NANOS));
        crew.rest(lane);
        useLoader(ownLoader);
        return false;
    }

    /** Prepares for a job or chunk that was just taken, and says whether that ended a search. */
    boolean startWorking() {
        useLoader(crew.contextLoader());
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

    @Override
    public @Nullable Void getRawResult() {
        return null;
    }

    @Override
    protected void setRawResult(@Nullable Void value) {}
}
