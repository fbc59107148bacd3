package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import dev.heddle.concurrency.Spin;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Each of two threads writes in one graph, and reads what the other wrote in the next, as two stages do. */
@JCStressTest
@Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Each thread saw the other's write.")
@Outcome(expect = FORBIDDEN, desc = "The next stage began too early, or saw a stale value.")
@State
public class NextStageSeesWritesStress {
    private final HelpedGroup helped = new HelpedGroup();
    private final Meeting writing = new Meeting();
    private final Meeting reading = new Meeting();
    private final int[] written = new int[2];
    private final int[] seen = new int[2];

    private final GraphRunner stage = helped.independent(2, (job, lane) -> {
        writing.attend();
        Spin.upTo(500);
        written[lane] = 1;
    });

    private final GraphRunner nextStage = helped.independent(2, (job, lane) -> {
        seen[lane] = written[1 - lane];
        reading.attend();
    });

    @Actor
    public void drive(II_Result result) {
        helped.drive(() -> {
            stage.run();
            nextStage.run();
        });
        result.r1 = seen[0];
        result.r2 = seen[1];
    }

    @Actor
    public void help() {
        helped.help();
    }
}
