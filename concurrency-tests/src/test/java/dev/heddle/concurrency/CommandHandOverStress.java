package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Two lanes hand commands to the driver at once, each for two systems that alternate in the total order. */
@JCStressTest
@Outcome(id = "a b c d", expect = ACCEPTABLE, desc = "Every command was applied once, in the total order.")
@Outcome(expect = FORBIDDEN, desc = "A command was lost, repeated, or applied in the order of arrival.")
@State
public class CommandHandOverStress {
    private final CommandLanes lanes = new CommandLanes();
    private final Meeting start = new Meeting();

    @Actor
    public void first() {
        start.attend();
        lanes.runSystem(0, 0, "a");
        lanes.runSystem(2, 0, "c");
    }

    @Actor
    public void second() {
        start.attend();
        lanes.runSystem(1, 1, "b");
        lanes.runSystem(3, 1, "d");
    }

    @Arbiter
    public void apply(L_Result result) {
        result.r1 = lanes.endStage();
    }
}
