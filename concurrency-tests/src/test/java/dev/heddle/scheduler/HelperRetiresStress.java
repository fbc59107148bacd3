package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import dev.heddle.concurrency.Spin;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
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
    /** Counts the calls for a helper, and runs none. */
    private static final class CountingPool extends ForkJoinPool {
        final AtomicInteger calls = new AtomicInteger();

        CountingPool() {
            super(1);
        }

        @Override
        public void execute(Runnable helper) {
            calls.incrementAndGet();
        }
    }

    private final CountingPool pool = new CountingPool();
    private final Crew crew = new Crew(pool, 2, true);
    private final Meeting start = new Meeting();
    private volatile boolean retired;

    public HelperRetiresStress() {
        // An earlier loop calls the helper, which counts as searching from then on.
        new ParallelLoop(crew, (from, to, lane) -> {}).run(2, Crew.DRIVER_LANE);
        pool.calls.set(0);
    }

    @Actor
    public void publish(I_Result result) {
        ParallelLoop loop = new ParallelLoop(crew, (from, to, lane) -> {
            // The second chunk stays on offer for as long as the first one runs.
            if (from == 0) {
                Spin.until(() -> retired);
                result.r1 = pool.calls.get();
            }
        });
        start.attend();
        loop.run(2, Crew.DRIVER_LANE);
    }

    @Actor
    public void retire() {
        start.attend();
        Spin.upTo(300);
        crew.rest(1);
        retired = true;
    }
}
