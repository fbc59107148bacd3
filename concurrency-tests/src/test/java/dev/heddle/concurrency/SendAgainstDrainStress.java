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

/** One thread sends twice while the driver sends and drains. A sender in mid-offer must not hide the driver's event. */
@JCStressTest
@Outcome(id = "own, a b", expect = ACCEPTABLE, desc = "Both sends waited for the next drain.")
@Outcome(
        id = {"own a, b", "a own, b"},
        expect = ACCEPTABLE,
        desc = "The drain began between the two sends.")
@Outcome(
        id = {"own a b, nothing", "a own b, nothing", "a b own, nothing"},
        expect = ACCEPTABLE,
        desc = "Both sends came before the drain.")
@Outcome(id = ".*, .*own.*", expect = FORBIDDEN, desc = "An event that was accepted before the drain missed it.")
@Outcome(expect = FORBIDDEN, desc = "An event was lost, repeated, torn, or out of its sender's order.")
@State
public class SendAgainstDrainStress {
    private final QueuedInbox inbox = new QueuedInbox(4, List.of(), () -> false);
    private final Meeting start = new Meeting();

    @Actor
    public void send() {
        start.attend();
        inbox.send(new Note("a"));
        inbox.send(new Note("b"));
    }

    @Actor
    public void sendAndDrain(LL_Result result) {
        start.attend();
        inbox.send(new Note("own"));
        result.r1 = Drain.of(inbox);
    }

    @Arbiter
    public void drainAgain(LL_Result result) {
        result.r2 = Drain.of(inbox);
    }
}
