package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import dev.heddle.concurrency.Spin;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/**
 * A pool throws after it has queued the helper, and one of its threads runs that helper at the same moment. The results
 * are the chunks that the driver and the helper ran, and how often the next loop queued the helper.
 */
@JCStressTest
@Outcome(id = "1, 1, 1", expect = ACCEPTABLE_INTERESTING, desc = "The pool's thread got the lane, and gave it back.")
@Outcome(id = "2, 0, 1", expect = ACCEPTABLE_INTERESTING, desc = "The driver took the lane back first.")
@Outcome(expect = FORBIDDEN, desc = "A chunk or the lane was lost or doubled.")
@State
public class FailedSubmissionStress {
    private final Error noThread = new OutOfMemoryError("planted");
    private final Meeting queued = new Meeting();
    private final int[] chunksByLane = new int[2];
    private volatile boolean taskEnded;

    private final QueueingPool pool = new QueueingPool() {
        @Override
        public void execute(Runnable helper) {
            super.execute(helper);
            if (!taskEnded) {
                queued.attend();
                Spin.upTo(500);
                throw noThread;
            }
        }
    };

    private final ParallelLoop loop = new ParallelLoop(pool.workers, (from, to, lane) -> {
        chunksByLane[lane]++;
        if (lane == WorkerGroup.DRIVER_LANE) {
            // The second chunk stays on offer, so that it shows whether the task ran the lane.
            Spin.until(() -> taskEnded);
        }
    });

    @Actor
    public void submit() {
        loop.run(2, WorkerGroup.DRIVER_LANE);
    }

    @Actor
    public void runTask() {
        queued.attend();
        Spin.upTo(2_000);
        pool.runQueued();
        taskEnded = true;
    }

    @Arbiter
    public void inspect(III_Result result) {
        result.r1 = chunksByLane[0];
        result.r2 = chunksByLane[1];
        result.r3 = pool.callHelper();
    }
}
