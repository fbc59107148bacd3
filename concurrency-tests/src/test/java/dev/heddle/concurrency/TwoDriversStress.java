package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Two threads drive one app at once. */
@JCStressTest
@Outcome(id = "ran, ran, 2", expect = ACCEPTABLE, desc = "They took turns, and the later saw the earlier's frame.")
@Outcome(
        id = {"ran, refused, 1", "refused, ran, 1"},
        expect = ACCEPTABLE,
        desc = "One was refused, and harmed nothing.")
@Outcome(id = "ran, ran, 1", expect = FORBIDDEN, desc = "The frames overlapped, and a write was lost.")
@Outcome(expect = FORBIDDEN, desc = "Both were refused, or a refused call ran a system.")
@State
public class TwoDriversStress {
    private final CountingApp counting = new CountingApp();
    private final Meeting start = new Meeting();

    @Actor
    public void first(LLL_Result result) {
        start.attend();
        result.r1 = counting.drive();
    }

    @Actor
    public void second(LLL_Result result) {
        start.attend();
        result.r2 = counting.drive();
    }

    @Arbiter
    public void inspect(LLL_Result result) {
        result.r3 = counting.runs;
    }
}
