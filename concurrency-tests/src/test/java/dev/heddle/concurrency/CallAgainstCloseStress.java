package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.app.App;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A call races with closing the app. */
@JCStressTest
@Outcome(id = "answered, 1", expect = ACCEPTABLE, desc = "The call came first, and closing ran it.")
@Outcome(id = "refused, 0", expect = ACCEPTABLE, desc = "Closing came first, and the future says so.")
@Outcome(id = "pending, .*", expect = FORBIDDEN, desc = "The caller would wait for ever.")
@Outcome(expect = FORBIDDEN, desc = "An accepted call did not run once, or a refused one ran.")
@State
public class CallAgainstCloseStress {
    private final App app = new CountingApp().app;
    private final OneCall call = new OneCall();
    private final Meeting start = new Meeting();

    @Actor
    public void call() {
        start.attend();
        Spin.upTo(2_000);
        call.make(app);
    }

    @Actor
    public void close() {
        start.attend();
        app.close();
    }

    @Arbiter
    public void inspect(LL_Result result) {
        result.r1 = call.fate();
        result.r2 = call.runs;
    }
}
