package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * Two runs of one loop follow each other, while a helper steals from either. Each reads what the other's chunks wrote.
 */
@JCStressTest
@Outcome(
        id = "8, 16",
        expect = ACCEPTABLE,
        desc = "Each chunk ran once in each run, and saw the whole of the run before.")
@Outcome(expect = FORBIDDEN, desc = "A chunk was lost or doubled, or missed an earlier write.")
@State
public class StolenChunksStress {
    private static final int CHUNKS = 8;

    private final HelpedGroup helped = new HelpedGroup();
    private final Meeting start = new Meeting();
    private final int[][] values = new int[3][CHUNKS];
    private int run;
    private final ParallelLoop loop = new ParallelLoop(helped.workers, (from, to, lane) -> {
        for (int chunk = from; chunk < to; chunk++) {
            values[run][chunk] += values[run - 1][CHUNKS - 1 - chunk] + 1;
        }
    });

    @Actor
    public void own(II_Result result) {
        start.attend();
        helped.drive(() -> {
            result.r1 = sumOfRun(1);
            result.r2 = sumOfRun(2);
        });
    }

    private int sumOfRun(int number) {
        run = number;
        loop.run(CHUNKS, WorkerGroup.DRIVER_LANE);
        int sum = 0;
        for (int value : values[number]) {
            sum += value;
        }
        return sum;
    }

    @Actor
    public void help() {
        start.attend();
        helped.help();
    }
}
