package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import dev.heddle.concurrency.Spin;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/**
 * A loop opens just as a helper's lingering ends. The driver stays in its first chunk, so the others are left to the
 * helper. Meanwhile the driver stands in for a second thread of the pool, and runs the helper if it is queued again.
 */
@JCStressTest
@Outcome(id = "nobody, sound", expect = ACCEPTABLE_INTERESTING, desc = "The helper found the work while it lingered.")
@Outcome(id = "helper, sound", expect = ACCEPTABLE_INTERESTING, desc = "It was stopping, and called itself back.")
@Outcome(id = "driver, sound", expect = ACCEPTABLE_INTERESTING, desc = "It had stopped, and the driver called it.")
@Outcome(expect = FORBIDDEN, desc = "Work or the helper's lane was lost or doubled.")
@State
public class HelperLingersStress {
    private final Meeting start = new Meeting();
    private final int[] runs = new int[3];
    private final AtomicInteger threadsInLane = new AtomicInteger();
    private volatile @Nullable Thread lingering;
    private volatile boolean stopped;
    private volatile String caller = "nobody";
    private volatile String verdict = "sound";

    private final QueueingPool pool = new QueueingPool() {
        @Override
        public void execute(Runnable helper) {
            if (lingering != null) {
                caller = lingering == Thread.currentThread() ? "helper" : "driver";
            }
            super.execute(helper);
        }
    };

    private final ParallelLoop loop = new ParallelLoop(pool.workers, (from, to, lane) -> {
        runs[from]++;
        if (lane == WorkerGroup.DRIVER_LANE) {
            leaveTheRestToTheHelper();
        } else {
            occupyLane();
        }
    });

    private final Runnable helper;

    public HelperLingersStress() {
        pool.callHelper();
        helper = pool.tasks.remove();
    }

    @Actor
    public void publish() {
        start.attend();
        Spin.around(Helper.LINGER_NANOS);
        loop.run(runs.length, WorkerGroup.DRIVER_LANE);
    }

    @Actor
    public void linger() {
        lingering = Thread.currentThread();
        start.attend();
        helper.run();
        stopped = true;
    }

    @Arbiter
    public void inspect(LL_Result result) {
        result.r1 = caller;
        require(runs[0] == 1 && runs[1] == 1 && runs[2] == 1, "a chunk did not run once");
        pool.runQueued();
        require(pool.callHelper() == 1, "the helper cannot be called again");
        result.r2 = verdict;
    }

    private void leaveTheRestToTheHelper() {
        Spin.until(() -> {
            // Read first, because the helper may queue itself just before it stops.
            boolean hadStopped = stopped;
            pool.runQueued();
            return hadStopped;
        });
        require(pool.workers.availableWork() == 0, "work was left lying");
    }

    private void occupyLane() {
        require(threadsInLane.incrementAndGet() == 1, "two threads ran one lane");
        Spin.upTo(2_000);
        threadsInLane.decrementAndGet();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            verdict = otherwise;
        }
    }
}
