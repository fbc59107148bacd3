package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import dev.heddle.concurrency.Spin;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A helper that has found nothing goes to rest just as new work appears. One of the two must call it back. */
@JCStressTest
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The helper was called back.")
@Outcome(id = "0", expect = FORBIDDEN, desc = "The wake-up was lost: work lay waiting while the helper rested.")
@Outcome(expect = FORBIDDEN, desc = "One helper was queued twice.")
@State
public class HelperRetiresStress {
    private final QueueingPool pool = new QueueingPool();
    private final WorkerGroup workers = pool.workers;
    private final Meeting start = new Meeting();
    private volatile boolean retired;

    public HelperRetiresStress() {
        // An earlier loop calls the helper, which counts as searching from then on.
        pool.callHelper();
        pool.tasks.clear();
    }

    @Actor
    public void publish(I_Result result) {
        ParallelLoop loop = new ParallelLoop(workers, (from, to, lane) -> {
            // The second chunk stays on offer for as long as the first one runs.
            if (from == 0) {
                Spin.until(() -> retired);
                result.r1 = pool.tasks.size();
            }
        });
        start.attend();
        loop.run(2, WorkerGroup.DRIVER_LANE);
    }

    @Actor
    public void retire() {
        start.attend();
        Spin.upTo(300);
        workers.rest(1);
        retired = true;
    }
}
