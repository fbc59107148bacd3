package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** A loop's owner and a helper race for its chunks. */
@JCStressTest
@Outcome(id = "1, 1, 1", expect = ACCEPTABLE, desc = "Each chunk ran once, and the owner saw its write.")
@Outcome(expect = FORBIDDEN, desc = "A chunk ran twice, or the loop returned before it had run.")
@State
public class LoopChunksStress {
    private final HelpedGroup helped = new HelpedGroup();
    private final Meeting start = new Meeting();
    private final int[] runs = new int[3];

    private final ParallelLoop loop = new ParallelLoop(helped.workers, (from, to, lane) -> {
        for (int chunk = from; chunk < to; chunk++) {
            runs[chunk]++;
        }
    });

    @Actor
    public void own(III_Result result) {
        start.attend();
        helped.drive(() -> loop.run(runs.length, WorkerGroup.DRIVER_LANE));
        result.r1 = runs[0];
        result.r2 = runs[1];
        result.r3 = runs[2];
    }

    @Actor
    public void help() {
        start.attend();
        helped.help();
    }
}
