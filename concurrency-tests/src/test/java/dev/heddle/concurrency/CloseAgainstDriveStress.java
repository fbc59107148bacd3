package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Closing races with a frame. A closer that finds the app busy leaves the job to the driver, who must notice. */
@JCStressTest
@Outcome(id = "ran, closed, 2", expect = ACCEPTABLE, desc = "The frame ran, and then the app closed.")
@Outcome(id = "refused, closed, 1", expect = ACCEPTABLE, desc = "Closing came first, and the driver was told.")
@Outcome(id = ".*, open, .*", expect = FORBIDDEN, desc = "The request to close was lost.")
@Outcome(expect = FORBIDDEN, desc = "The last stage ran too often or too seldom.")
@State
public class CloseAgainstDriveStress {
    private final CountingApp counting = new CountingApp();
    private final Meeting start = new Meeting();

    @Actor
    public void drive(LLL_Result result) {
        start.attend();
        result.r1 = counting.drive();
    }

    @Actor
    public void close() {
        start.attend();
        Spin.upTo(2_000);
        counting.app.close();
    }

    @Arbiter
    public void inspect(LLL_Result result) {
        result.r2 = counting.app.isClosed() ? "closed" : "open";
        result.r3 = counting.runs;
    }
}
