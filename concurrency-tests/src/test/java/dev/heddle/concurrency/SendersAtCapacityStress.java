package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.internal.inbox.ClosableQueue;
import java.util.StringJoiner;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Two senders race for the last place in a queue. */
@JCStressTest
@Outcome(id = "ACCEPTED, FULL, old old first", expect = ACCEPTABLE, desc = "The first sender got the place.")
@Outcome(id = "FULL, ACCEPTED, old old second", expect = ACCEPTABLE, desc = "The second sender got the place.")
@Outcome(id = "ACCEPTED, ACCEPTED, .*", expect = FORBIDDEN, desc = "The queue went over its capacity.")
@Outcome(id = "FULL, FULL, .*", expect = FORBIDDEN, desc = "Both were refused although there was room.")
@Outcome(expect = FORBIDDEN, desc = "The queue does not hold what it accepted.")
@State
public class SendersAtCapacityStress {
    // Not a power of two, so the array has a spare slot that only the capacity check keeps empty.
    private final ClosableQueue queue = new ClosableQueue(3);

    public SendersAtCapacityStress() {
        queue.offer("old");
        queue.offer("old");
    }

    @Actor
    public void first(LLL_Result result) {
        result.r1 = queue.offer("first");
    }

    @Actor
    public void second(LLL_Result result) {
        result.r2 = queue.offer("second");
    }

    @Arbiter
    public void drain(LLL_Result result) {
        StringJoiner items = new StringJoiner(" ");
        while (queue.waiting() > 0) {
            items.add(queue.take().toString());
        }
        result.r3 = items.toString();
    }
}
