package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Closing races with a host that begins a frame. Once that has begun, the closer must keep out of its way. */
@JCStressTest
@Outcome(id = "ran, closed, 2", expect = ACCEPTABLE, desc = "The frame ran, and then the app closed.")
@Outcome(id = "refused, closed, 1", expect = ACCEPTABLE, desc = "Closing came first, and the driver was told.")
@Outcome(id = "broken, .*", expect = FORBIDDEN, desc = "The closer held the claim during the frame.")
@Outcome(expect = FORBIDDEN, desc = "The request was lost, or the last stage ran too often or too seldom.")
@State
public class CloseAgainstOpenFrameStress {
    private final CountingApp counting = new CountingApp();
    private final Meeting start = new Meeting();

    @Actor
    public void drive(LLL_Result result) {
        start.attend();
        result.r1 = "refused";
        try {
            counting.app.beginFrame(Duration.ZERO);
            result.r1 = "broken";
            counting.app.setPaused(false);
            counting.app.endFrame();
            result.r1 = "ran";
        } catch (IllegalStateException refusal) {
            // The result says how far it got.
        }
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
