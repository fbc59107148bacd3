package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.internal.inbox.QueuedInbox;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A buffer is recorded on the sender's thread and submitted while the driver drains. */
@JCStressTest
@Outcome(id = "a b c, nothing", expect = ACCEPTABLE, desc = "The drain applied the whole buffer.")
@Outcome(id = "nothing, a b c", expect = ACCEPTABLE, desc = "The whole buffer waited for the next drain.")
@Outcome(expect = FORBIDDEN, desc = "The buffer was lost, repeated, or seen in part.")
@State
public class SubmitAgainstDrainStress {
    private final QueuedInbox inbox = new QueuedInbox(2, List.of(), () -> false);
    private final Meeting start = new Meeting();

    @Actor
    public void submit() {
        start.attend();
        inbox.submit(commands -> {
            commands.trigger(new Note("a"));
            commands.trigger(new Note("b"));
            commands.trigger(new Note("c"));
        });
    }

    @Actor
    public void drain(LL_Result result) {
        start.attend();
        Spin.upTo(1_000);
        result.r1 = Drain.of(inbox);
    }

    @Arbiter
    public void drainAgain(LL_Result result) {
        result.r2 = Drain.of(inbox);
    }
}
