package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.app.App;
import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A call races with a system that throws, after the frame's drain, and so stops the app. */
@JCStressTest
@Outcome(id = "abandoned, 0", expect = ACCEPTABLE, desc = "The call came first, and the failure failed its future.")
@Outcome(id = "refused, 0", expect = ACCEPTABLE, desc = "The failure came first, and the future says so.")
@Outcome(id = "pending, .*", expect = FORBIDDEN, desc = "The caller would wait for ever.")
@Outcome(expect = FORBIDDEN, desc = "The call ran in an app that had failed.")
@State
public class CallAgainstFailureStress {
    private final OneCall call = new OneCall();
    private final Meeting failing = new Meeting();

    private final App app = App.builder()
            .threads(1)
            .inboxCapacity(1)
            .addSystem(Stage.UPDATE, "fail", system -> () -> {
                failing.attend();
                throw new IllegalStateException("Broken on purpose.");
            })
            .build();

    @Actor
    public void call() {
        failing.attend();
        Spin.upTo(60_000);
        call.make(app);
    }

    @Actor
    public void fail() {
        try {
            app.advance(Duration.ZERO);
        } catch (SystemFailure expected) {
            return;
        }
        throw new AssertionError("The frame did not fail.");
    }

    @Arbiter
    public void inspect(LL_Result result) {
        result.r1 = call.fate();
        result.r2 = call.runs;
    }
}
