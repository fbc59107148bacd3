package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.internal.inbox.ClosableQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A send races with closing, after which the queue is drained for the last time. */
@JCStressTest
@Outcome(id = "ACCEPTED, delivered", expect = ACCEPTABLE, desc = "The send came first, and the last drain found it.")
@Outcome(id = "CLOSED, nothing", expect = ACCEPTABLE, desc = "Closing came first, and the sender was told.")
@Outcome(id = "ACCEPTED, nothing", expect = FORBIDDEN, desc = "An accepted send was lost.")
@Outcome(expect = FORBIDDEN, desc = "A refused send was delivered, or refused for the wrong reason.")
@State
public class SendAgainstCloseStress {
    private final ClosableQueue queue = new ClosableQueue(2);

    @Actor
    public void send(LL_Result result) {
        result.r1 = queue.offer("delivered");
    }

    @Actor
    public void closeAndDrain(LL_Result result) {
        queue.close();
        result.r2 = queue.waiting() > 0 ? queue.take() : "nothing";
    }
}
