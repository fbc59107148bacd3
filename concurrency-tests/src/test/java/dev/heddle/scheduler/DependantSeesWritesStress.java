package dev.heddle.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.heddle.concurrency.Meeting;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A job writes plain fields on the helper, and the job that depends on it reads them on the driver. */
@JCStressTest
@Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The dependant saw both writes.")
@Outcome(expect = FORBIDDEN, desc = "The dependant ran too early, or saw a stale value.")
@State
public class DependantSeesWritesStress {
    private static final int WRITER = 0;
    private static final int DECOY = 1;
    private static final int DEPENDANT = 2;
    private static final JobGraph GRAPH =
            new JobGraph(new OrderConstraints(3).add(WRITER, DEPENDANT), (job, other) -> false, job -> job != WRITER);

    private final HelpedGroup helped = new HelpedGroup();
    private final Meeting started = new Meeting();
    private int first;
    private int second;

    @Actor
    public void drive(II_Result result) {
        GraphRunner runner = new GraphRunner(helped.workers, GRAPH, (job, lane) -> {
            switch (job) {
                case WRITER -> write();
                // Keeps the driver busy until the helper has taken the writer.
                case DECOY -> started.attend();
                default -> {
                    result.r2 = second;
                    result.r1 = first;
                }
            }
        });
        helped.drive(runner::run);
    }

    @Actor
    public void help() {
        helped.help();
    }

    private void write() {
        started.attend();
        first = 1;
        second = 1;
    }
}
