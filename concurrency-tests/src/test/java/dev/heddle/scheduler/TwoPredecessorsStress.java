package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A job's two predecessors finish at the same moment. If neither made it ready, the test would time out. */
@JCStressTest
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "The job ran once, and saw both predecessors' writes.")
@Outcome(id = "1, .*", expect = FORBIDDEN, desc = "The job ran before a predecessor had finished.")
@Outcome(expect = FORBIDDEN, desc = "The job ran twice, or not at all.")
@State
public class TwoPredecessorsStress {
    private static final int JOIN = 2;
    private static final JobGraph GRAPH =
            WorkerGroups.graph(new OrderConstraints(3).add(0, JOIN).add(1, JOIN));

    private final HelpedGroup helped = new HelpedGroup();
    private final Meeting finishing = new Meeting();
    private final AtomicInteger runs = new AtomicInteger();
    private final int[] written = new int[2];
    private int seen;

    private final GraphRunner runner = new GraphRunner(helped.workers, GRAPH, (job, lane) -> {
        if (job == JOIN) {
            seen = written[0] + written[1];
            runs.incrementAndGet();
        } else {
            finishing.attend();
            written[job] = 1;
        }
    });

    @Actor
    public void drive() {
        helped.drive(runner::run);
    }

    @Actor
    public void help() {
        helped.help();
    }

    @Arbiter
    public void inspect(II_Result result) {
        result.r1 = runs.get();
        result.r2 = seen;
    }
}
