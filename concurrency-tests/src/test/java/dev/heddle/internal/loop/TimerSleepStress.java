package dev.heddle.internal.loop;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A server loop asks for its next frame just as the timer goes to sleep until later than that. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE_INTERESTING, desc = "The timer sleeps, and the loop wakes it.")
@Outcome(id = "false, .*", expect = ACCEPTABLE, desc = "The timer saw the ticket, and stays awake.")
@Outcome(expect = FORBIDDEN, desc = "The timer sleeps past the frame.")
@State
public class TimerSleepStress {
    private static final long DUE = 1;
    private static final long END_OF_SLEEP = 2;

    private final TimerMailbox<String> mailbox = new TimerMailbox<>();

    @Actor
    public void timer(ZZ_Result result) {
        result.r1 = mailbox.announceSleep(END_OF_SLEEP);
    }

    @Actor
    public void loop(ZZ_Result result) {
        result.r2 = mailbox.offer("ticket", DUE);
    }
}
