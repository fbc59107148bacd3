package dev.heddle.concurrency;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.internal.inbox.FairQueue;
import dev.heddle.internal.inbox.Quota;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/**
 * One thread delivers a sender's item and sends another, while a second closes the sender. The last result is the spare
 * room.
 */
@JCStressTest
@Outcome(id = "ACCEPTED, 1, 1", expect = ACCEPTABLE, desc = "The send came first, and holds its place.")
@Outcome(id = "CLOSED, 0, 2", expect = ACCEPTABLE, desc = "The close came first, and all room is back.")
@Outcome(expect = FORBIDDEN, desc = "A send or a place was lost, or a place came back twice.")
@State
public class QuotaAgainstCloseStress {
    private final FairQueue queue = new FairQueue(2, () -> false);
    private final Quota quota = queue.newQuota(2);

    public QuotaAgainstCloseStress() {
        queue.offer(quota, "old");
        queue.countDue();
    }

    @Actor
    public void deliverAndSend(LLL_Result result) {
        queue.take();
        result.r1 = queue.offer(quota, "new");
    }

    @Actor
    public void close() {
        quota.close();
    }

    @Arbiter
    public void count(LLL_Result result) {
        result.r2 = queue.countDue();
        result.r3 = queue.spareRoom();
    }
}
